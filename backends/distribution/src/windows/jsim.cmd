@echo off
setlocal DisableDelayedExpansion
set "jvm_flags="
if "%~1"=="--td" set "jvm_flags=-Xmn32m -XX:LoopOptsCount=5 -XX:FreqInlineSize=60 -XX:PerMethodTrapLimit=0 -XX:-DontCompileHugeMethods -Djtblgen.hugeMethods=true"
call "%~dp0launch.cmd"
if errorlevel 1 exit /b 1
"%java%" %jvm_flags% -cp "%class_path%" dev.jtblgen.tools.internal.Jsim %*
exit /b %ERRORLEVEL%

@echo off
setlocal DisableDelayedExpansion
set "jvm_flags=-XX:TieredStopAtLevel=1 -Xmn32m"
call "%~dp0launch.cmd"
if errorlevel 1 exit /b 1
"%java%" %jvm_flags% -cp "%class_path%" dev.jtblgen.tools.internal.Jmc %*
exit /b %ERRORLEVEL%

@echo off
setlocal DisableDelayedExpansion
set "jvm_flags="
call "%~dp0launch.cmd"
if errorlevel 1 exit /b 1
"%java%" %jvm_flags% -cp "%class_path%" dev.jtblgen.tools.internal.Jsim %*
exit /b %ERRORLEVEL%

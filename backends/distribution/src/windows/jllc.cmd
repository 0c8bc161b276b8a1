@echo off
setlocal DisableDelayedExpansion
set "jvm_flags=-XX:TieredStopAtLevel=1 -Xmn96m -XX:MaxTenuringThreshold=0 -XX:C1MaxInlineSize=22"
call "%~dp0launch.cmd"
if errorlevel 1 exit /b 1
"%java%" %jvm_flags% -cp "%class_path%" dev.jtblgen.tools.internal.Jllc %*
exit /b %ERRORLEVEL%

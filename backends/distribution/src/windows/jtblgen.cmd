@echo off
setlocal DisableDelayedExpansion
set "jvm_flags=-XX:TieredStopAtLevel=1 -Xmn220m -XX:SurvivorRatio=100 -XX:MaxTenuringThreshold=0"
rem The language server lives long, and has the flags that bin/jtblgen gives it.
set "server_flags=-XX:NewRatio=1 -XX:MaxNewSize=256m -XX:MinHeapFreeRatio=70 -XX:MaxHeapFreeRatio=85 -XX:MaxRAMPercentage=50 -XX:+DisplayVMOutputToStderr"
if "%~1"=="lsp" set "jvm_flags=%server_flags%"
if "%~1"=="--tablegen-compilation-database" set "jvm_flags=%server_flags%"
call "%~dp0launch.cmd"
if errorlevel 1 exit /b 1
"%java%" %jvm_flags% -cp "%class_path%" dev.jtblgen.cli.internal.Jtblgen %*
exit /b %ERRORLEVEL%

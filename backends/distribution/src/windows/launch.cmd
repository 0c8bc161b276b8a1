@echo off
rem Shared by the launchers, which set jvm_flags first. It finds Java and the jars.
rem Each launcher starts Java itself, because CALL would expand the arguments a second time.
set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java"
if defined JAVA_HOME if not exist "%java%.exe" goto missing
set "class_path=%~dp0..\lib\*"
set "jvm_flags=-XX:+UseSerialGC -XX:-UsePerfData -Xlog:disable %jvm_flags% %JTBLGEN_JAVA_OPTS%"
exit /b 0

:missing
echo error: JAVA_HOME has no bin\java.exe; it must name a JDK, 17 or later 1>&2
exit /b 1

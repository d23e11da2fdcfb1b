@echo off
rem Runs "chronos COMMAND" on a folder that is dropped on this file, and keeps the window open.
rem Explorer quotes a path only if it has a space, so cmd may cut it at an ampersand. The line that started cmd is whole.
setlocal EnableDelayedExpansion
set "CHRONOS_CMD_LINE=!CMDCMDLINE!"
setlocal DisableDelayedExpansion
if not exist "%~dp0python\python.exe" goto not_unzipped
"%~dp0python\python.exe" -I -m chronos_drop COMMAND "%~nx0" %*
set "code=%ERRORLEVEL%"
pause
rem After a drop, leave cmd itself, or it would run the rest of a cut path as a command.
"%~dp0python\python.exe" -I -m chronos_drop --was-dropped "%~nx0" && exit %code%
exit /b %code%

:not_unzipped
chcp 65001 >nul
echo Unzip the whole zip first, and keep this file in its folder.
echo 请先解压整个压缩包，并把这个文件留在它的文件夹里.
pause
exit /b 2

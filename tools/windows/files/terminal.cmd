@echo off
rem Opens Command Prompt in your own folder, where "chronos" works. Nothing outside this window is changed.
set "PATH=%~dp0;%PATH%"
cd /d "%USERPROFILE%"
"%~dp0chronos.exe" --help
"%ComSpec%" /k

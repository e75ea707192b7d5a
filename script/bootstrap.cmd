@echo off
rem Hands over to bootstrap.py with the first Python that supported.py accepts, or says what is wrong with the first it met.
setlocal
set "here=%~dp0"
set "found="
set "unfit="
rem Python's install manager would otherwise fetch a Python, unasked.
set "PYTHON_MANAGER_AUTOMATIC_INSTALL=false"
call :try py -3.13
call :try python
if defined found goto run
rem Next, all that the launcher lists, and the installer's folders, which are not on the PATH unless a box was ticked.
for /f "tokens=1 delims=[ " %%V in ('py -0 2^>nul') do call :try py %%V
for /d %%D in ("%LOCALAPPDATA%\Programs\Python\Python3*") do call :try "%%~D\python.exe"
for /d %%D in ("%ProgramFiles%\Python3*") do call :try "%%~D\python.exe"
if defined found goto run
if defined unfit goto complain
>&2 echo Unplug Play found no Python that it can use.
>&2 echo Install Python 3.13 from python.org, by its "Windows installer (64-bit)", and run this again.
exit /b 1

:complain
call %unfit% -I "%here%supported.py" 1>&2
exit /b 1

:run
%found% "%here%bootstrap.py" %*
exit /b %errorlevel%

:try
if defined found exit /b 0
call %* -I "%here%supported.py" <nul >nul 2>nul
set "status=%errorlevel%"
if "%status%"=="0" set found=%*
if defined unfit exit /b 0
if "%status%"=="3" set unfit=%*
exit /b 0

@echo off
rem Hands over to bootstrap.py with the first Python that supported.py accepts, or says what is wrong with the first it met.
setlocal
set "here=%~dp0"
set "found="
set "unfit="
rem Python's install manager would otherwise fetch a Python, unasked.
set "PYTHON_MANAGER_AUTOMATIC_INSTALL=false"
call :try py -3.13
call :try py -3
call :try python
for /l %%N in (20,-1,9) do call :try_version %%N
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

:try_version
rem By the launcher, and in the installer's folders, which are not on the PATH unless a box was ticked.
call :try py -3.%1-64
call :try "%LOCALAPPDATA%\Programs\Python\Python3%1\python.exe"
call :try "%ProgramFiles%\Python3%1\python.exe"
exit /b 0

:try
if defined found exit /b 0
rem A Python that is missing, or is only the Store's stub, has nothing to say of itself.
call %* -I -c "import dataclasses" <nul >nul 2>nul
if not "%errorlevel%"=="0" exit /b 0
call %* -I "%here%supported.py" <nul >nul 2>nul
if "%errorlevel%"=="0" set found=%*
if not defined unfit set unfit=%*
exit /b 0

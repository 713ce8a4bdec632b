@echo off
rem Makes replays (.bgr) and packs (.bgpack) open in this copy of Blastgrid, for this user alone.
rem Run it again if you move the folder. `file-types.cmd remove` undoes it.
setlocal
set "classes=HKCU\Software\Classes"
set "game=%~dp0blastgrid.exe"
rem With a 1 after it, this stands for the file that was clicked.
set "file=%%"
rem Late expansion keeps any character of the path from being read as syntax.
setlocal EnableDelayedExpansion
if /i "%~1"=="remove" goto remove

call :add .bgr Replay "Blastgrid replay"
call :add .bgpack Pack "Blastgrid pack"
reg add "%classes%\Blastgrid.Replay\shell\open\command" /f /ve /d "\"!game!\" open \"!file!1\"" >nul
reg add "%classes%\Blastgrid.Pack\shell\open\command" /f /ve /d "\"!game!\" open \"!file!1\"" >nul
echo Replays and packs now open in Blastgrid.
pause
exit /b

:add
reg add "%classes%\%1" /f /ve /d "Blastgrid.%2" >nul
reg add "%classes%\Blastgrid.%2" /f /ve /d %3 >nul
reg add "%classes%\Blastgrid.%2\DefaultIcon" /f /ve /d "!game!,0" >nul
exit /b

:remove
for %%k in (.bgr .bgpack Blastgrid.Replay Blastgrid.Pack) do reg delete "%classes%\%%k" /f >nul 2>nul
echo Replays and packs no longer open in Blastgrid.

; The per-user Windows installer. build.py defines VERSION, FOLDER, ICON and SETUP.
!ifndef NSIS_WIN32_MAKENSIS
  ; Wine without its 32-bit half runs only 64-bit programs; NSIS for Windows builds only 32-bit ones.
  Target amd64-unicode
!endif
Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
Name "nbdesk"
OutFile "${SETUP}"
InstallDir "$LOCALAPPDATA\Programs\nbdesk"

!define CLASSES "Software\Classes"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\nbdesk"
InstallDirRegKey HKCU "${ENTRY}" "InstallLocation"

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 "ProductName" "nbdesk"
VIAddVersionKey /LANG=0 "FileDescription" "nbdesk setup"
VIAddVersionKey /LANG=0 "FileVersion" "${VERSION}"
VIAddVersionKey /LANG=0 "ProductVersion" "${VERSION}"
VIAddVersionKey /LANG=0 "LegalCopyright" "The nbdesk project"

!include MUI2.nsh
!include LogicLib.nsh
!include WinVer.nsh
!include x64.nsh
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_COMPONENTSPAGE_NODESC
!define MUI_FINISHPAGE_RUN "$INSTDIR\nbdesk.exe"
!insertmacro MUI_PAGE_COMPONENTS
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE "English"
!insertmacro MUI_LANGUAGE "SimpChinese"

LangString DesktopIcon ${LANG_ENGLISH} "Desktop icon"
LangString DesktopIcon ${LANG_SIMPCHINESE} "桌面图标"
LangString Project ${LANG_ENGLISH} "nbdesk project"
LangString Project ${LANG_SIMPCHINESE} "nbdesk 项目"
LangString StillOpen ${LANG_ENGLISH} "nbdesk is still open. Close it, then try again."
LangString StillOpen ${LANG_SIMPCHINESE} "nbdesk 仍在运行。请先关闭它，然后重试。"
LangString NotOurs ${LANG_ENGLISH} "That folder holds another program. Please choose another."
LangString NotOurs ${LANG_SIMPCHINESE} "该文件夹中已有其他程序，请另选一个。"
LangString TooOld ${LANG_ENGLISH} "nbdesk needs 64-bit Windows 10, version 1809 or later."
LangString TooOld ${LANG_SIMPCHINESE} "nbdesk 需要 64 位 Windows 10（1809 或更高版本）。"

; Qt 6 does not start on anything older than 1809, which is build 17763.
Function .onInit
  ${IfNot} ${AtLeastBuild} 17763
  ${OrIf} ${IsNativeIA32}
    MessageBox MB_OK|MB_ICONSTOP "$(TooOld)" /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

!macro Spreadsheets STEP
  !insertmacro ${STEP} .xlsx
  !insertmacro ${STEP} .xlsm
  !insertmacro ${STEP} .xls
  !insertmacro ${STEP} .xlsb
  !insertmacro ${STEP} .ods
  !insertmacro ${STEP} .et
  !insertmacro ${STEP} .csv
  !insertmacro ${STEP} .tsv
!macroend

; OpenWithProgids adds a choice under "Open with", and leaves the default program alone.
!macro Offer EXTENSION
  WriteRegStr HKCU "${CLASSES}\${EXTENSION}\OpenWithProgids" "nbdesk.sheet" ""
!macroend

!macro Withdraw EXTENSION
  DeleteRegValue HKCU "${CLASSES}\${EXTENSION}\OpenWithProgids" "nbdesk.sheet"
!macroend

!macro Opens TYPE
  WriteRegStr HKCU "${CLASSES}\${TYPE}\DefaultIcon" "" "$INSTDIR\nbdesk.exe,0"
  WriteRegStr HKCU "${CLASSES}\${TYPE}\shell\open\command" "" '"$INSTDIR\nbdesk.exe" "%1"'
!macroend

; Removes what an installation put there, by name: anything else in the folder is the user's.
!macro RemoveProgram
  ${If} ${FileExists} "$INSTDIR\nbdesk.exe"
    ${Do}
      Delete "$INSTDIR\nbdesk.exe"
      ${IfNot} ${FileExists} "$INSTDIR\nbdesk.exe"
        ${Break}
      ${EndIf}
      MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(StillOpen)" /SD IDCANCEL IDRETRY +2
      Abort
    ${Loop}
  ${EndIf}
  Delete "$INSTDIR\nbdesk-cli.exe"
  ${If} ${FileExists} "$INSTDIR\_internal\nbdesk\*.*"
    RMDir /r "$INSTDIR\_internal"
    RMDir /r "$INSTDIR\licences"
  ${EndIf}
!macroend

Section "nbdesk"
  SectionIn RO
  !insertmacro RemoveProgram
  ${If} ${FileExists} "$INSTDIR\_internal\*.*"
  ${OrIf} ${FileExists} "$INSTDIR\licences\*.*"
    MessageBox MB_OK|MB_ICONEXCLAMATION "$(NotOurs)" /SD IDOK
    Abort
  ${EndIf}
  SetOutPath "$INSTDIR"
  File /r "${FOLDER}\*.*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\nbdesk.lnk" "$INSTDIR\nbdesk.exe"

  WriteRegStr HKCU "${CLASSES}\.nbdesk" "" "nbdesk.project"
  WriteRegStr HKCU "${CLASSES}\nbdesk.project" "" "$(Project)"
  !insertmacro Opens nbdesk.project
  !insertmacro Opens nbdesk.sheet
  !insertmacro Spreadsheets Offer

  WriteRegStr HKCU "${ENTRY}" "DisplayName" "nbdesk"
  WriteRegStr HKCU "${ENTRY}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" "DisplayIcon" "$INSTDIR\nbdesk.exe"
  WriteRegStr HKCU "${ENTRY}" "InstallLocation" "$INSTDIR"
  WriteRegStr HKCU "${ENTRY}" "UninstallString" '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${ENTRY}" "NoModify" 1
  WriteRegDWORD HKCU "${ENTRY}" "NoRepair" 1
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
SectionEnd

Section /o "$(DesktopIcon)"
  CreateShortcut "$DESKTOP\nbdesk.lnk" "$INSTDIR\nbdesk.exe"
SectionEnd

Section "Uninstall"
  !insertmacro RemoveProgram
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\nbdesk.lnk"
  Delete "$DESKTOP\nbdesk.lnk"
  DeleteRegKey HKCU "${CLASSES}\.nbdesk"
  DeleteRegKey HKCU "${CLASSES}\nbdesk.project"
  DeleteRegKey HKCU "${CLASSES}\nbdesk.sheet"
  !insertmacro Spreadsheets Withdraw
  DeleteRegKey HKCU "${ENTRY}"
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
SectionEnd

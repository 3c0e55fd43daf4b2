; Installs for one user, so that it needs no administrator.
Target amd64-unicode
!include MUI2.nsh
!include WinVer.nsh

Name "Hunch ${VERSION}"
OutFile "${OUT}"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor zlib

!define HOME "$LOCALAPPDATA\Programs\Hunch"
!define CLASSES "Software\Classes"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Hunch"
!define MUI_ICON hunch.ico
!define MUI_UNICON hunch.ico
!define MUI_WELCOMEPAGE_TEXT "This installs Hunch for you alone, and needs no administrator. Close Hunch if it is open."
!define MUI_FINISHPAGE_RUN "$INSTDIR\hunch.exe"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; By name, so that a project saved in the folder stays.
!macro RemoveProgram
    StrCpy $INSTDIR "${HOME}"
    ClearErrors
    Delete "$INSTDIR\hunch.exe"
    Delete "$INSTDIR\hunch.com"
    ${If} ${Errors}
        MessageBox MB_ICONSTOP "Hunch is running. Close it and try again." /SD IDOK
        Abort
    ${EndIf}
    Delete "$INSTDIR\*.dll"
    Delete "$INSTDIR\qt.conf"
    RMDir /r "$INSTDIR\licences"
    RMDir /r "$INSTDIR\plugins"
    RMDir /r "$INSTDIR\share\hunch\docs"
!macroend

!macro RemoveSample NAME
    Delete "$INSTDIR\share\hunch\samples\${NAME}"
    RMDir "$INSTDIR\share\hunch\samples\${NAME}"
!macroend

!macro AnnounceFileTypes
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Function .onInit
    ${IfNot} ${AtLeastBuild} 18362
        MessageBox MB_ICONSTOP "Hunch needs Windows 10, version 1903, or later." /SD IDOK
        Abort
    ${EndIf}
FunctionEnd

Section
    !insertmacro RemoveProgram
    SetOutPath "$INSTDIR"
    File /r "${FOLDER}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    SetOutPath "$DOCUMENTS"
    CreateShortcut "$SMPROGRAMS\Hunch.lnk" "$INSTDIR\hunch.exe"

    WriteRegStr HKCU "${CLASSES}\.hunch" "" Hunch.Project
    WriteRegStr HKCU "${CLASSES}\Hunch.Project" "" "Hunch project"
    WriteRegStr HKCU "${CLASSES}\Hunch.Project\DefaultIcon" "" "$INSTDIR\hunch.exe,0"
    WriteRegStr HKCU "${CLASSES}\Hunch.Project\shell\open\command" "" '"$INSTDIR\hunch.exe" "%1"'
    !insertmacro AnnounceFileTypes

    WriteRegStr HKCU "${ENTRY}" DisplayName Hunch
    WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${ENTRY}" DisplayIcon "$INSTDIR\hunch.exe"
    WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
SectionEnd

Section Uninstall
    !insertmacro RemoveProgram
    !include "${SAMPLES}"
    RMDir "$INSTDIR\share\hunch\samples"
    RMDir "$INSTDIR\share\hunch"
    RMDir "$INSTDIR\share"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Hunch.lnk"
    DeleteRegKey HKCU "${CLASSES}\.hunch"
    DeleteRegKey HKCU "${CLASSES}\Hunch.Project"
    DeleteRegKey HKCU "${ENTRY}"
    !insertmacro AnnounceFileTypes
SectionEnd

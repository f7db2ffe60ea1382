Set Shell bash
Set FontFamily "DejaVu Sans Mono"
Set FontSize 16
Set Width 1340
Set Height 700
Set Padding 14
Set Framerate 10
Set Theme "Builtin Tango Dark"
Set CursorBlink false

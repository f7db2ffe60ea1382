Set Shell bash
Set FontFamily "DejaVu Sans Mono"
Set FontSize 16
Set Width 1340
Set Height 660
Set Padding 14
Set Framerate 10
Set Theme "GitHub Dark"
Set CursorBlink false

Output target/stills.gif
Source assets/look.tape

Type "lastro demo" Enter
Wait+Screen /Gold/
Tab Sleep 1s
Screenshot assets/inspector.png Sleep 1s
Type "o" Sleep 1s
Screenshot assets/overview.png Sleep 1s
Type "P" Sleep 1s
Screenshot assets/presentation.png Sleep 1s
Type "q"

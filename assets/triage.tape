Output assets/triage.gif
Source assets/look.tape

Hide
Type "lastro demo" Enter
Wait+Screen /Gold/
Type "l" Type "h"
Show

# A model took its date from the wrong line: see the evidence, and agree with the judge.
Sleep 2.5s
Tab Sleep 3s
Type "a" Sleep 2s

# The judge failed a true extra detail: overrule it.
Type@80ms ":grace-return" Enter Sleep 1s
Type "ll" Sleep 2.5s
Tab Sleep 1s Tab Sleep 2s
Type "r" Sleep 3s

# What to fix first.
Type "o" Sleep 4s

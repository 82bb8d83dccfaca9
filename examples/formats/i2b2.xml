<?xml version="1.0" encoding="UTF-8"?>
<deIdi2b2>
<TEXT><![CDATA[Lund Hospital admitted her.
The fever fell.
]]></TEXT>
<TAGS>
<NAME id="P0" start="0" end="13" text="Lund Hospital" TYPE="Facility"/>
<NAME id="P1" start="0" end="4" text="Lund" TYPE="Place"/>
<NAME id="P2" start="32" end="37" text="fever" TYPE="Symptom"/>
</TAGS>
</deIdi2b2>

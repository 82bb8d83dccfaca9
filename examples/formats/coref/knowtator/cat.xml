<?xml version="1.0" encoding="UTF-8"?>
<knowtator-project>
  <document id="cat" text-file="cat.txt">
    <annotation id="c1" type="identity">
      <class id="IDENTITY chain" label="IDENTITY chain"/>
      <span start="0" end="9">Ada Byron</span>
    </annotation>
    <annotation id="c2" type="identity">
      <class id="IDENTITY chain" label="IDENTITY chain"/>
      <span start="0" end="15">Ada Byron's cat</span>
    </annotation>
    <annotation id="m1" type="identity">
      <class id="Noun Phrase" label="Noun Phrase"/>
      <span start="0" end="9">Ada Byron</span>
    </annotation>
    <annotation id="m2" type="identity">
      <class id="Noun Phrase" label="Noun Phrase"/>
      <span start="0" end="15">Ada Byron's cat</span>
    </annotation>
    <annotation id="m3" type="identity">
      <class id="Noun Phrase" label="Noun Phrase"/>
      <span start="20" end="23">her</span>
    </annotation>
    <annotation id="m4" type="identity">
      <class id="Noun Phrase" label="Noun Phrase"/>
      <span start="25" end="27">It</span>
    </annotation>
    <graph-space id="chains">
      <vertex id="node_c1" annotation="c1"/>
      <vertex id="node_c2" annotation="c2"/>
      <vertex id="node_m1" annotation="m1"/>
      <vertex id="node_m2" annotation="m2"/>
      <vertex id="node_m3" annotation="m3"/>
      <vertex id="node_m4" annotation="m4"/>
      <triple subject="node_c1" property="Coreferring strings" object="node_m1"/>
      <triple subject="node_c1" property="Coreferring strings" object="node_m3"/>
      <triple subject="node_c2" property="Coreferring strings" object="node_m2"/>
      <triple subject="node_c2" property="Coreferring strings" object="node_m4"/>
    </graph-space>
  </document>
</knowtator-project>

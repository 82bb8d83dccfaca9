<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE collection SYSTEM "BioC.dtd">
<collection>
  <source>spantally</source><date/><key/>
  <document>
    <id>1</id>
    <passage>
      <offset>0</offset>
      <text>Ada Byron left Lund for Malmö.</text>
      <annotation><infon key="type">PER</infon><location offset="0" length="9"/><text>Ada Byron</text></annotation>
      <annotation><infon key="type">LOC</infon><location offset="15" length="4"/><text>Lund</text></annotation>
      <annotation><infon key="type">LOC</infon><location offset="24" length="5"/><text>Malmö</text></annotation>
    </passage>
  </document>
  <document>
    <id>2</id>
    <passage>
      <offset>0</offset>
      <text>🎉 Fennel Press opens in 北京!</text>
      <annotation><infon key="type">ORG</infon><location offset="2" length="12"/><text>Fennel Press</text></annotation>
      <annotation><infon key="type">LOC</infon><location offset="24" length="2"/><text>北京</text></annotation>
    </passage>
  </document>
  <document>
    <id>3</id>
    <passage>
      <offset>0</offset>
      <text>It rained.</text>
    </passage>
  </document>
</collection>

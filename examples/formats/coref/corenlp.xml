<?xml version="1.0" encoding="UTF-8"?>
<root>
  <document>
    <docId>cat.txt</docId>
    <sentences>
      <sentence id="1">
        <tokens>
          <token id="1"><word>Ada</word></token>
          <token id="2"><word>Byron</word></token>
          <token id="3"><word>'s</word></token>
          <token id="4"><word>cat</word></token>
          <token id="5"><word>bit</word></token>
          <token id="6"><word>her</word></token>
          <token id="7"><word>.</word></token>
        </tokens>
      </sentence>
      <sentence id="2">
        <tokens>
          <token id="1"><word>It</word></token>
          <token id="2"><word>ran</word></token>
          <token id="3"><word>.</word></token>
        </tokens>
      </sentence>
    </sentences>
    <coreference>
      <coreference>
        <mention><sentence>1</sentence><start>1</start><end>3</end></mention>
        <mention><sentence>1</sentence><start>6</start><end>7</end></mention>
      </coreference>
      <coreference>
        <mention><sentence>1</sentence><start>1</start><end>5</end></mention>
        <mention><sentence>2</sentence><start>1</start><end>2</end></mention>
      </coreference>
    </coreference>
  </document>
</root>

<?xml version="1.0"?>
<Arena arenaFileVersion="1" rowCount="6" colCount="9">
  <Row>=========</Row>
  <Row>=p_p+x-o_ignored</Row>
  <Row>=_=_++++=</Row>
  <Row>=urdl ++=</Row>
  <Row>=q++++_p</Row>
</Arena>

<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-blastgrid-replay">
    <comment>Blastgrid replay</comment>
    <icon name="org.blastgrid.Blastgrid"/>
    <glob pattern="*.bgr"/>
    <magic>
      <match type="string" offset="0" value="BLASTGRID REPLAY"/>
      <match type="string" offset="0" value="BLASTGRID CONTEST"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-blastgrid-pack">
    <comment>Blastgrid pack</comment>
    <icon name="org.blastgrid.Blastgrid"/>
    <sub-class-of type="application/zip"/>
    <glob pattern="*.bgpack"/>
  </mime-type>
</mime-info>

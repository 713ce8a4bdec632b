<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.blastgrid.Blastgrid</id>
  <name>Blastgrid</name>
  <summary>Blow up your friends, or the bots</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT OR Apache-2.0</project_license>
  <developer_name>The Blastgrid developers</developer_name>
  <description>
    <p>Blastgrid is a bomb-maze game. Dig through the blocks, collect what they hide, and be the last one standing.</p>
    <ul>
      <li>Battles for up to sixteen people and bots at one screen or online</li>
      <li>A campaign of 50 stages, and an adventure with five bosses</li>
      <li>An editor for your own arenas, and packs to share them in</li>
    </ul>
  </description>
  <launchable type="desktop-id">org.blastgrid.Blastgrid.desktop</launchable>
  <provides>
    <binary>blastgrid</binary>
    <mediatype>application/x-blastgrid-replay</mediatype>
    <mediatype>application/x-blastgrid-pack</mediatype>
  </provides>
  <supports>
    <control>keyboard</control>
    <control>gamepad</control>
  </supports>
  <content_rating type="oars-1.1">
    <content_attribute id="violence-cartoon">moderate</content_attribute>
  </content_rating>
  <releases>
    <release version="$version" date="$date"/>
  </releases>
</component>

<?xml version="1.0" encoding="UTF-8"?>
<component type="addon">
  <id>org.gimp.GIMP.Plugin.Inkfacet</id>
  <extends>org.gimp.GIMP</extends>
  <name>Inkfacet</name>
  <summary>Find edges and draw with them</summary>
  <description>
    <p>
      Inkfacet turns photos, scans and 3D renders into line art, low-poly pictures, cut lines and
      comics. Its filters have a live preview, and can write paths and SVG for plotters and lasers.
    </p>
  </description>
  <developer id="org.gimp.inkfacet">
    <name>The Inkfacet project</name>
  </developer>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <releases>
    <release version="0.1.0" date="2026-12-25"/>
  </releases>
</component>

<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/inkfacet">
    <file>presets.ini</file>
  </gresource>
</gresources>

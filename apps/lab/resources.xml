<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/amble/lab">
    <file>style.css</file>
    <file alias="icons/scalable/apps/amble-lab.svg">amble-lab.svg</file>
  </gresource>
</gresources>

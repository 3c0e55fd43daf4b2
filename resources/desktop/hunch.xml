<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-hunch-project">
    <comment>Hunch project</comment>
    <sub-class-of type="application/json"/>
    <icon name="hunch"/>
    <glob pattern="*.hunch"/>
  </mime-type>
</mime-info>

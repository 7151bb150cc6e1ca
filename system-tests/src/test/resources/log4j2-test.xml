<?xml version="1.0" encoding="UTF-8"?>
<!-- The product logs straight to standard output, over which Surefire talks to Maven. -->
<Configuration status="off">
  <Loggers>
    <Root level="off"/>
  </Loggers>
</Configuration>

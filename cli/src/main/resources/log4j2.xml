<?xml version="1.0" encoding="UTF-8"?>
<!-- AmpWatch's own lines go to the console. The libraries' warnings go to a file, once a service names one. -->
<Configuration status="off" shutdownHook="disable">
  <Appenders>
    <Console name="console" direct="true">
      <PatternLayout charset="UTF-8" pattern="%d{yyyy-MM-dd HH:mm:ss}{UTC}Z %m%n"/>
    </Console>
    <SystemPropertyArbiter propertyName="ampwatch.libraryLog">
      <RollingFile name="file" fileName="${sys:ampwatch.libraryLog}" filePattern="${sys:ampwatch.libraryLog}.%i"
          filePermissions="rw-------">
        <PatternLayout charset="UTF-8" pattern="%d{yyyy-MM-dd HH:mm:ss.SSS}{UTC}Z %p %c{1} %m%n"/>
        <SizeBasedTriggeringPolicy size="10 MB"/>
        <DefaultRolloverStrategy max="1"/>
      </RollingFile>
    </SystemPropertyArbiter>
  </Appenders>
  <Loggers>
    <Logger name="io.ampwatch" level="info" additivity="false">
      <AppenderRef ref="console"/>
    </Logger>
    <Logger name="io.ampwatch.streams.metrics.StreamsWithFewMetrics" level="${env:AMPWATCH_KAFKA_LOG_LEVEL:-warn}"
        additivity="false">
      <SystemPropertyArbiter propertyName="ampwatch.libraryLog">
        <AppenderRef ref="file"/>
      </SystemPropertyArbiter>
    </Logger>
    <Root level="${env:AMPWATCH_KAFKA_LOG_LEVEL:-warn}">
      <SystemPropertyArbiter propertyName="ampwatch.libraryLog">
        <AppenderRef ref="file"/>
      </SystemPropertyArbiter>
    </Root>
  </Loggers>
</Configuration>

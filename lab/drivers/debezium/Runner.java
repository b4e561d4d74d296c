import com.fasterxml.jackson.databind.ObjectMapper;
import io.debezium.embedded.Connect;
import io.debezium.engine.ChangeEvent;
import io.debezium.engine.DebeziumEngine;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.json.JsonConverter;
import org.apache.kafka.connect.sink.SinkConnector;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.sink.SinkTask;
import org.apache.kafka.connect.source.SourceRecord;

/**
 * Stands in for a Kafka Connect worker: it runs one pipeline at a time in Debezium's embedded
 * engine. Each line of input is a command, and is answered by one line of output.
 */
public final class Runner {
  /** The messages go to {@code sink} if there is one, and otherwise to {@code file}. */
  public record Command(
      String action, Map<String, String> source, Map<String, String> sink, String file) {}

  private Runner() {}

  public static void main(String[] args) throws Exception {
    ObjectMapper json = new ObjectMapper();
    BufferedReader input =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    Pipeline pipeline = null;
    for (String line = input.readLine(); line != null; line = input.readLine()) {
      Command command = json.readValue(line, Command.class);
      Map<String, Object> answer = Map.of();
      switch (command.action()) {
        case "start" -> pipeline = new Pipeline(command);
        case "sync" -> answer = pipeline.sync();
        default -> pipeline.stop();
      }
      System.out.println(json.writeValueAsString(answer));
    }
    System.exit(0);
  }

  private static String rootCause(Throwable error) {
    if (error.getCause() != null) {
      return rootCause(error.getCause());
    }
    return error.getClass().getSimpleName() + ": " + error.getMessage();
  }

  /** The key and the value converter of a connector's configuration. */
  private record Converters(JsonConverter key, JsonConverter value) {
    Converters(Map<String, String> configuration) {
      this(converter(configuration, true), converter(configuration, false));
    }

    private static JsonConverter converter(Map<String, String> configuration, boolean isKey) {
      String prefix = isKey ? "key.converter." : "value.converter.";
      Map<String, String> own = new HashMap<>();
      configuration.forEach(
          (name, value) -> {
            if (name.startsWith(prefix)) {
              own.put(name.substring(prefix.length()), value);
            }
          });
      JsonConverter converter = new JsonConverter();
      converter.configure(own, isKey);
      return converter;
    }
  }

  private static final class Sink {
    private final Map<String, String> configuration;
    private final Converters converters;
    private SinkTask task;

    Sink(Map<String, String> configuration) {
      this.configuration = configuration;
      converters = new Converters(configuration);
      startTask();
    }

    private void startTask() {
      try {
        Class<?> connectorClass = Class.forName(configuration.get("connector.class"));
        SinkConnector connector = (SinkConnector) connectorClass.getConstructor().newInstance();
        task = (SinkTask) connector.taskClass().getConstructor().newInstance();
        task.start(configuration);
      } catch (ReflectiveOperationException | RuntimeException error) {
        // Ending Java ends the lab, so this is never recorded as the fault of a message.
        error.printStackTrace();
        Runtime.getRuntime().halt(1);
      }
    }

    void put(String topic, byte[] keyBytes, byte[] valueBytes) {
      try {
        SchemaAndValue key = converters.key().toConnectData(topic, keyBytes);
        SchemaAndValue value = converters.value().toConnectData(topic, valueBytes);
        task.put(
            List.of(
                new SinkRecord(
                    topic, 0, key.schema(), key.value(), value.schema(), value.value(), 0)));
        // The task throws the error of one call in the next.
        task.put(List.of());
      } catch (RuntimeException error) {
        // A task that has failed takes no more messages, and cannot be started again.
        task.stop();
        startTask();
        throw error;
      }
    }
  }

  private static final class Pipeline {
    private final Command command;
    private final Converters converters;
    private final Sink sink;
    private final DebeziumEngine<ChangeEvent<SourceRecord, SourceRecord>> engine;
    private final CompletableFuture<String> ended = new CompletableFuture<>();

    /** The first error of each topic whose messages could not be converted or written. */
    private final Map<String, String> errors = new ConcurrentHashMap<>();

    private volatile String lastMarker = "";

    Pipeline(Command command) {
      this.command = command;
      converters = new Converters(command.source());
      sink = command.sink() == null ? null : new Sink(command.sink());
      Properties properties = new Properties();
      properties.putAll(command.source());
      engine =
          DebeziumEngine.create(Connect.class)
              .using(properties)
              .using(
                  (success, message, error) ->
                      ended.complete(error == null ? message : rootCause(error)))
              .notifying(
                  (events, committer) -> {
                    events.forEach(event -> deliver(event.value()));
                    committer.markBatchFinished();
                  })
              .build();
      new Thread(engine).start();
    }

    private void deliver(SourceRecord record) {
      String topic = record.topic();
      if (topic.equals(command.source().get("topic.prefix") + ".message")) {
        lastMarker = ((Struct) record.key()).getString("prefix");
      } else if (!errors.containsKey(topic)) {
        try {
          write(
              topic,
              converters.key().fromConnectData(topic, record.keySchema(), record.key()),
              converters.value().fromConnectData(topic, record.valueSchema(), record.value()));
        } catch (RuntimeException error) {
          errors.put(topic, rootCause(error));
        } catch (IOException error) {
          throw new UncheckedIOException(error);
        }
      }
    }

    private void write(String topic, byte[] key, byte[] value) throws IOException {
      if (sink != null) {
        sink.put(topic, key, value);
        return;
      }
      String line = value == null ? "null" : new String(value, StandardCharsets.UTF_8);
      Files.writeString(
          Path.of(command.file()),
          line + "\n",
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
    }

    /**
     * Waits until all that the source has committed is delivered, by writing a marker to the WAL.
     * The marker is repeated, since the first ones can come before the slot exists.
     */
    Map<String, Object> sync() throws SQLException, InterruptedException {
      Map<String, String> source = command.source();
      String url =
          "jdbc:postgresql://%s:%s/%s"
              .formatted(
                  source.get("database.hostname"),
                  source.get("database.port"),
                  source.get("database.dbname"));
      String marker = UUID.randomUUID().toString();
      try (Connection connection =
              DriverManager.getConnection(
                  url, source.get("database.user"), source.get("database.password"));
          Statement statement = connection.createStatement()) {
        while (!lastMarker.equals(marker)) {
          if (ended.isDone()) {
            return Map.of("stopped", ended.join());
          }
          statement.execute("SELECT pg_logical_emit_message(true, '" + marker + "', '')");
          TimeUnit.MILLISECONDS.sleep(200);
        }
      }
      return Map.of("errors", errors);
    }

    void stop() throws IOException {
      if (!ended.isDone()) {
        engine.close();
      }
      if (sink != null) {
        sink.task.stop();
      }
    }
  }
}

package sqlgrad.engine.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.spark.SparkConf;
import org.apache.spark.deploy.SparkHadoopUtil;
import org.apache.spark.sql.catalyst.optimizer.CollapseProject;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.util.ShutdownHookManager;
import scala.runtime.BoxedUnit;
import sqlgrad.engine.PrivateFolder;
import sqlgrad.sql.SqlgradException;

/**
 * {@code spark://host:port}, {@code spark:} and any other master, or {@code spark:} alone for the
 * one that spark-submit was given. The {@code warehouse} and Spark's own settings may follow a
 * question mark.
 */
final class SparkUrl {
  private static final Pattern FORM =
      Pattern.compile("(?s)(?:(spark://[\\w.:,\\[\\]-]+:\\d{1,5})|spark:(?!/)([^?]*))(?:\\?(.*))?");
  private static final String WAREHOUSE = "spark.sql.warehouse.dir";

  private final SparkConf conf = new SparkConf();
  private final Map<String, String> given = new HashMap<>();

  private SparkUrl() {}

  static SparkUrl parse(String location) {
    Matcher parts = FORM.matcher(location);
    if (!parts.matches()) {
      throw malformed();
    }
    var url = new SparkUrl();
    String master = requireNonNullElse(parts.group(1), parts.group(2));
    if (!master.isEmpty()) {
      url.given.put("spark.master", master);
    }
    for (String pair : parts.group(3) == null ? new String[0] : parts.group(3).split("&", -1)) {
      String[] setting = pair.split("=", 2);
      if (setting.length < 2
          || setting[1].isEmpty()
          || !setting[0].matches("warehouse|spark\\..+")) {
        throw malformed();
      }
      url.given.put(setting[0].equals("warehouse") ? WAREHOUSE : setting[0], decode(setting[1]));
    }
    SparkSession.getDefaultSession().foreach(running -> url.conf.setAll(running.conf().getAll()));
    url.given.forEach(url.conf::set);
    return url;
  }

  /** Where no worker of another user needs it, a new warehouse is its owner's alone. */
  Warehouse warehouse() {
    Warehouse warehouse =
        Warehouse.at(
            conf.get(WAREHOUSE, "spark-warehouse"), SparkHadoopUtil.get().newConfiguration(conf));
    if (conf.get("spark.master", "").startsWith("local") && !warehouse.has(warehouse.root())) {
      warehouse.attempt(() -> warehouse.files().mkdirs(warehouse.root(), new FsPermission("700")));
    }
    return warehouse;
  }

  /** A session of its own, in the application that is running or else in a new one. */
  SparkSession connect() {
    SparkSession session = SparkSession.getDefaultSession().getOrElse(this::start).newSession();
    // Merged, a network's stages are computed again for each unit of the next, or else make one
    // method too long for Java to compile.
    session.conf().set("spark.sql.optimizer.excludedRules", CollapseProject.ruleName());
    session.conf().set("spark.sql.codegen.wholeStage", false);
    // Each stage of a network takes the analyser a round.
    session.conf().set("spark.sql.analyzer.maxIterations", 10_000);
    // A plan holds the weights, which would be printed for every statement.
    session.conf().set("spark.sql.ui.explainMode", "simple");
    given.forEach((name, value) -> Settings.set(session.conf(), name, value));
    return session;
  }

  private SparkSession start() {
    if (!conf.contains("spark.master")) {
      throw new SqlgradException(
          "spark: names no master. Write spark://host:7077 or 'spark:local[*]', or use spark-submit.");
    }
    String master = conf.get("spark.master");
    if (master.startsWith("spark://") && !master.contains(",")) {
      requireAnswer(URI.create(master));
    }
    if (master.matches("local.*|spark://(localhost|127\\.0\\.0\\.1):\\d+")) {
      conf.setIfMissing("spark.driver.host", "127.0.0.1");
    }
    if (master.startsWith("local") && !conf.contains("spark.local.dir")) {
      conf.set("spark.local.dir", privateFolder());
    }
    conf.setIfMissing("spark.app.name", "sqlgrad")
        // It would show every statement to anyone who asks.
        .setIfMissing("spark.ui.enabled", "false")
        .setIfMissing("spark.ui.showConsoleProgress", "false")
        .setIfMissing("spark.sql.ui.retainedExecutions", "10")
        // A step is too short to wait for the worker that holds its rows.
        .setIfMissing("spark.locality.wait", "0");
    return SparkSession.builder().config(conf).getOrCreate();
  }

  /** Examples wait there, and Spark's own folder could be read by every user of the machine. */
  private static String privateFolder() {
    var folder = new PrivateFolder();
    ShutdownHookManager.addShutdownHook(
        ShutdownHookManager.TEMP_DIR_SHUTDOWN_PRIORITY() - 1,
        () -> {
          folder.close();
          return BoxedUnit.UNIT;
        });
    return folder.resolve("spark").toString();
  }

  /** Spark itself would try for a minute, and then not say why it gave up. */
  private static void requireAnswer(URI master) {
    try (var socket = new Socket()) {
      socket.connect(new InetSocketAddress(master.getHost(), master.getPort()), 10_000);
    } catch (IOException | IllegalArgumentException e) {
      throw new SqlgradException("no Spark master answers at " + master + ": " + e.getMessage(), e);
    }
  }

  private static String decode(String text) {
    try {
      return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException e) {
      throw malformed();
    }
  }

  private static SqlgradException malformed() {
    return new SqlgradException(
        "the Spark address is malformed. Write spark://host:7077 or 'spark:local[*]', and any settings as ?warehouse=DIR&spark.executor.memory=4g.");
  }
}

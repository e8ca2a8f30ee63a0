package sqlgrad.cli.studio;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The other end of a connection on loopback, where every user of the machine can reach a port. */
record Peer(int port, int serverPort) {
  // The columns of Linux's tables of sockets, and a state.
  private static final int LOCAL = 1;
  private static final int REMOTE = 2;
  private static final int STATE = 3;
  private static final int UID = 7;
  private static final String TIME_WAIT = "06";

  /** Whether it belongs to the user who runs this process. Only Linux tells. */
  boolean isThisUser() {
    try {
      List<String> sockets = new ArrayList<>();
      for (Path table : List.of(Path.of("/proc/net/tcp"), Path.of("/proc/net/tcp6"))) {
        sockets.addAll(Files.exists(table) ? Files.readAllLines(table) : List.of());
      }
      return !sockets.isEmpty()
          && belongsTo(Files.getAttribute(Path.of("/proc/self"), "unix:uid").toString(), sockets);
    } catch (IOException e) {
      return false;
    }
  }

  /** Loopback has many addresses, so several sockets may have the same two ports. */
  boolean belongsTo(String uid, List<String> sockets) {
    String local = ":%04X".formatted(port);
    String remote = ":%04X".formatted(serverPort);
    return sockets.stream()
        .filter(line -> line.contains(local))
        .map(line -> line.strip().split(" +"))
        .filter(socket -> socket[LOCAL].endsWith(local) && socket[REMOTE].endsWith(remote))
        .filter(socket -> !socket[STATE].equals(TIME_WAIT))
        .map(socket -> socket[UID])
        .distinct()
        .toList()
        .equals(List.of(uid));
  }
}

package sqlgrad.cli.studio;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class PeerTest {
  private static final Peer PEER = new Peer(0xC350, 8484);
  private static final String SERVER = socket("0100007F:2124", "0100007F:C350", "01", 1000);
  private static final String OWN = socket("0100007F:C350", "0100007F:2124", "01", 1000);
  private static final String STRANGER = socket("0200007F:C350", "0100007F:2124", "01", 1001);

  @Test
  void theClientsSocketDecidesAndNotTheServers() {
    assertThat(PEER.belongsTo("1000", List.of(SERVER, OWN))).isTrue();
    assertThat(PEER.belongsTo("1000", List.of(SERVER, STRANGER))).isFalse();
    assertThat(PEER.belongsTo("1000", List.of(SERVER))).isFalse();
  }

  @Test
  void aStrangerCannotHideBehindTheSamePorts() {
    assertThat(PEER.belongsTo("1000", List.of(SERVER, OWN, STRANGER))).isFalse();
  }

  @Test
  void aClosedSocketIsNotRoots() {
    String closed = socket("0100007F:C350", "0100007F:2124", "06", 0);
    assertThat(PEER.belongsTo("0", List.of(closed))).isFalse();
    assertThat(PEER.belongsTo("1000", List.of(closed, OWN))).isTrue();
  }

  private static String socket(String local, String remote, String state, int uid) {
    return "   3: %s %s %s 00000000:00000000 00:00000000 00000000 %5d        0 4711 1"
        .formatted(local, remote, state, uid);
  }
}

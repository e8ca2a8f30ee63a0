package sqlgrad.cli.studio;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.javalin.http.Context;
import io.javalin.http.ForbiddenResponse;
import io.javalin.http.UnauthorizedResponse;
import java.net.InetAddress;
import java.net.URLEncoder;
import java.net.UnknownHostException;
import java.security.MessageDigest;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import sqlgrad.sql.SqlgradException;

/**
 * Who may ask. A page elsewhere can make a browser send requests here, under its own origin or, by
 * rebinding its name, under its own host.
 *
 * @param names those by which the studio is reached, beside bare addresses
 * @param tokenless the most that this user's own requests may do without the token
 */
public record Guard(InetAddress address, Set<String> names, String token, Access tokenless) {
  /** What a request does, from the least to the most. */
  enum Access {
    /** It gets the page's own files, which hold no data. */
    PAGE,
    /** It asks about models, or trains a demo. */
    MODELS,
    /** It reads a table or a file that it names, or changes the database. */
    DATABASE
  }

  private static final Pattern BARE_ADDRESS = Pattern.compile("[0-9.]+|\\[[0-9a-f:.]+]");
  private static final Set<String> LOOPBACK = Set.of("localhost", "127.0.0.1", "[::1]");

  /** The token is the one given, or else a random one. */
  public static Guard of(String host, List<String> others, @Nullable String given) {
    try {
      InetAddress address = InetAddress.getByName(host);
      Set<String> names =
          Stream.of(LOOPBACK, List.of(host), others)
              .flatMap(Collection::stream)
              .map(name -> name.toLowerCase(Locale.ROOT))
              .collect(Collectors.toSet());
      if (given != null && !given.isEmpty()) {
        return new Guard(address, names, given, Access.PAGE);
      }
      // Another name on loopback means that a proxy stands before it.
      boolean local = address.isLoopbackAddress() && others.isEmpty();
      return new Guard(
          address, names, UUID.randomUUID().toString(), local ? Access.MODELS : Access.PAGE);
    } catch (UnknownHostException e) {
      throw new SqlgradException("--host " + host + " is not an address.", e);
    }
  }

  /** Throws unless the request may go on. */
  void admit(Context request, Access access) {
    String host = requireNonNullElse(request.header("Host"), "").toLowerCase(Locale.ROOT);
    String name = host.replaceFirst(":\\d+$", "");
    if (!names.contains(name)
        && (address.isLoopbackAddress() || !BARE_ADDRESS.matcher(name).matches())) {
      throw new ForbiddenResponse(
          "this is not the studio's host name. If it should be, start it with --allow-host.");
    }
    String origin = request.header("Origin");
    String site = request.header("Sec-Fetch-Site");
    if ((origin != null && !List.of("http://" + host, "https://" + host).contains(origin))
        || (access != Access.PAGE && site != null && site.endsWith("-site"))) {
      throw new ForbiddenResponse("the studio answers no other site's page.");
    }
    String sent = requireNonNullElse(request.header("Authorization"), "");
    var peer = new Peer(request.req().getRemotePort(), request.req().getLocalPort());
    boolean admitted =
        access == Access.PAGE
            || MessageDigest.isEqual(("Bearer " + token).getBytes(UTF_8), sent.getBytes(UTF_8))
            || (access.compareTo(tokenless) <= 0 && peer.isThisUser());
    if (!admitted) {
      throw new UnauthorizedResponse(
          "the token is missing or wrong. Open the address that sqlgrad serve printed.");
    }
  }

  /** A browser never sends the fragment, so the token stays out of logs. */
  String link(int port) {
    String host =
        address.isAnyLocalAddress()
            ? "localhost"
            : address.getHostAddress().replaceFirst(".*:.*", "[$0]");
    return "http://" + host + ":" + port + "/#token=" + URLEncoder.encode(token, UTF_8);
  }
}

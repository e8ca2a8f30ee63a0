package sqlgrad.cli.studio;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.ext.heading.anchor.HeadingAnchorExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;

/** Serves the manual that was built into the jar, so that it is that of this very version. */
final class Manual {
  private static final List<Extension> EXTENSIONS =
      List.of(TablesExtension.create(), HeadingAnchorExtension.create());

  private static final String PAGE =
      """
      <!doctype html>
      <html lang="en">
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <title>sqlgrad manual</title>
      <link rel="icon" href="%1$slogo.svg">
      <link rel="stylesheet" href="%1$spage.css">
      <link rel="stylesheet" href="%1$smanual.css">
      <article>%2$s</article>
      """;

  private Manual() {}

  static void serve(Context request) throws IOException {
    String path = request.pathParam("page");
    try (InputStream file =
        path.matches("(docs/)?[\\w-]+\\.(md|png)")
            ? Manual.class.getResourceAsStream("/manual/" + path)
            : null) {
      if (file == null) {
        throw new NotFoundResponse("the manual has no such page.");
      } else if (path.endsWith(".png")) {
        request.contentType("image/png").result(file.readAllBytes());
      } else {
        String html =
            HtmlRenderer.builder()
                .extensions(EXTENSIONS)
                .escapeHtml(true)
                .build()
                .render(
                    Parser.builder()
                        .extensions(EXTENSIONS)
                        .build()
                        .parse(new String(file.readAllBytes(), UTF_8)));
        request.html(PAGE.formatted(path.startsWith("docs/") ? "../../" : "../", html));
      }
    }
  }
}

package dev.secsort.internal.format.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.secsort.internal.bytes.ByteSink;
import dev.secsort.internal.format.Column;
import dev.secsort.internal.format.Quoting;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds the first line of a file that holds the named columns, in any dialect that it may have. */
final class NameSearch {
  /** Where the header starts, and the dialects in which it is one. */
  record Found(Line line, List<Dialect> dialects, boolean isOneField) {}

  private final Preamble preamble;
  private final List<Column> names;
  private final boolean needsAll;

  /**
   * A word of each name, which no quoting changes, to pass over most lines without cutting them.
   */
  private final List<String> words;

  private @Nullable Found found;
  private long bytesOfOtherLines;

  /** A name may hold a line break, so lines are also tried from the last one with an odd quote. */
  private @Nullable Line opening;

  private final ByteSink sinceOpening = new ByteSink();

  private NameSearch(Preamble preamble, List<Column> names) {
    this.preamble = preamble;
    this.names = names;
    needsAll = !preamble.options().job().union();
    words = names.stream().map(name -> firstWord(((Column.Name) name).name())).toList();
  }

  static @Nullable Found find(Preamble preamble, List<Column> names) {
    NameSearch search = new NameSearch(preamble, names);
    preamble.find(preamble.start(), search::endsAt);
    return search.found;
  }

  private static String firstWord(String name) {
    String loose = Column.Name.loosely(name);
    int end = 0;
    while (end < loose.length() && Character.isLetterOrDigit(loose.charAt(end))) {
      end++;
    }
    return loose.substring(0, end);
  }

  /** A comment such as {@code # k,n} is the header only if no line just below it is one too. */
  private boolean endsAt(Line line) {
    boolean isComment = preamble.readsAsComment(line);
    Found here = isComment ? null : overSeveralLines(line);
    here = here == null ? match(line, line.bytes()) : here;
    found = here == null ? found : here;
    bytesOfOtherLines += isComment ? 0 : line.bytes().length + 1;
    return (here != null && !isComment)
        || (found != null && !preamble.mayBeComment(line) && !line.isBlank())
        || bytesOfOtherLines > Preamble.LONGEST_SEARCH;
  }

  private @Nullable Found overSeveralLines(Line line) {
    int quotes = 0;
    for (byte next : line.bytes()) {
      quotes += next == preamble.options().quote() ? 1 : 0;
    }
    if (opening != null) {
      sinceOpening.write('\n');
      sinceOpening.write(line.bytes());
    }
    if (quotes % 2 == 0) {
      return null;
    }
    Found joined = opening == null ? null : match(opening, sinceOpening.toArray());
    opening = line;
    sinceOpening.clear();
    sinceOpening.write(line.bytes());
    return joined;
  }

  private @Nullable Found match(Line line, byte[] text) {
    String loose = Column.Name.loosely(new String(text, UTF_8));
    if (!(needsAll
        ? words.stream().allMatch(loose::contains)
        : words.stream().anyMatch(loose::contains))) {
      return null;
    }
    List<Dialect> splitting = new ArrayList<>();
    List<Dialect> whole = new ArrayList<>();
    for (Dialect dialect : preamble.dialects()) {
      HeadRow row = HeadRow.parse(line, text, dialect);
      if (!holdsNames(row) && preamble.options().leavesQuotesOpen(dialect)) {
        dialect = dialect.withQuote(Quoting.QUOTE);
        row = HeadRow.parse(line, text, dialect);
      }
      if (holdsNames(row)) {
        (row.width() > 1 ? splitting : whole).add(dialect);
      }
    }
    List<Dialect> dialects = splitting.isEmpty() ? whole : splitting;
    return dialects.isEmpty() ? null : new Found(line, dialects, splitting.isEmpty());
  }

  private boolean holdsNames(HeadRow row) {
    Predicate<Column> isHeld = name -> !name.candidates(row.fields()).isEmpty();
    return needsAll ? names.stream().allMatch(isHeld) : names.stream().anyMatch(isHeld);
  }
}

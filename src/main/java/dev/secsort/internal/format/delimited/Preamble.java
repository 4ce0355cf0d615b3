package dev.secsort.internal.format.delimited;

import dev.secsort.internal.format.InputFile;
import dev.secsort.internal.format.RowReader;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The lines of one file that may lie above its header or its first row.
 *
 * @param start the file, after the lines that {@code --skip} passes over and any {@code sep=} line
 * @param dialects those that the file may have
 */
record Preamble(TextOptions options, InputFile start, List<Dialect> dialects) {
  /** How much that may be rows is searched for what lies below it. A pipe can go back so far. */
  static final int LONGEST_SEARCH = RowReader.LONGEST_ROW;

  private static final Pattern SEP = Pattern.compile("(?i)\"?sep=(.)\"?\\1*");
  private static final Pattern BED =
      Pattern.compile("track[ \t]+\\w+=|browser[ \t]+(position|hide|dense|pack|squish|full)\\b");

  /** With {@code known}, the file is a later one of a table in that dialect. */
  static Preamble of(InputFile input, TextOptions options, @Nullable Dialect known) {
    InputFile file = CachedTop.of(input);
    boolean crEndsLines = LineBreaks.areCr(file);
    InputFile start = file;
    if (options.job().skip() > 0) {
      InputFile[] reached = {file};
      Line.find(
          file,
          crEndsLines,
          line -> {
            reached[0] = line.next();
            return line.number() >= options.job().skip();
          });
      start = reached[0];
    }
    Line first = Line.find(start, crEndsLines, line -> true);
    String declared = first == null ? null : delimiterDeclaredBy(first);
    if (first != null && declared != null) {
      start = first.next();
    }
    if (known != null) {
      return new Preamble(options, start, List.of(known.withCrEndingLines(crEndsLines)));
    }
    String stated = options.delimiter() == null ? declared : options.delimiter();
    List<String> delimiters =
        !options.fields().isEmpty()
            ? List.of(Dialect.NONE)
            : stated == null ? DelimiterChoice.CANDIDATES : List.of(stated);
    return new Preamble(
        options,
        start,
        delimiters.stream().map(each -> options.dialect(each, crEndsLines)).toList());
  }

  /** What a line such as Excel's {@code sep=;} states. */
  static @Nullable String delimiterDeclaredBy(Line line) {
    Matcher sep = SEP.matcher(line.text());
    return sep.matches() && !sep.group(1).equals("\"") ? sep.group(1) : null;
  }

  boolean crEndsLines() {
    return dialects.get(0).crEndsLines();
  }

  @Nullable Line find(InputFile from, Predicate<Line> test) {
    return Line.find(from, crEndsLines(), test);
  }

  /** Whether a line starts as comments do, though it may be a row such as {@code #ff0000,3}. */
  boolean mayBeComment(Line line) {
    String text = line.text();
    return text.startsWith("#") || isStatedComment(line) || BED.matcher(text).lookingAt();
  }

  boolean isStatedComment(Line line) {
    return !options.comment().isEmpty() && line.text().startsWith(options.comment());
  }

  /** Whether a line starts as comments do and values do not. */
  boolean readsAsComment(Line line) {
    String text = line.text();
    return isStatedComment(line)
        || (mayBeComment(line)
            && (!text.startsWith("#") || text.length() == 1 || "# !".indexOf(text.charAt(1)) >= 0));
  }

  /**
   * The first line that is plainly no comment. Where there is none, as in a list of hashtags, it is
   * the first that need not be one.
   */
  @Nullable Line firstOfBody() {
    Line open = find(start, line -> !line.isBlank() && !readsAsComment(line));
    if (open == null || !mayBeComment(open)) {
      return open;
    }
    long end = open.start().dataStart() + LONGEST_SEARCH;
    Line plain =
        find(
            open.next(),
            line -> line.next().dataStart() > end || !(line.isBlank() || mayBeComment(line)));
    return plain == null || mayBeComment(plain) ? open : plain;
  }

  /** The first line that is neither blank nor a comment, given what the rows are like. */
  @Nullable Line firstAfterComments(Dialect dialect, RowShape shape) {
    return find(start, line -> !line.isBlank() && !isComment(line, dialect, shape));
  }

  private boolean isComment(Line line, Dialect dialect, RowShape shape) {
    if (!mayBeComment(line)) {
      return false;
    }
    HeadRow row = line.cut(dialect);
    return isStatedComment(line)
        || !shape.fits(row)
        || (readsAsComment(line) && row.filledFields() <= 1);
  }
}

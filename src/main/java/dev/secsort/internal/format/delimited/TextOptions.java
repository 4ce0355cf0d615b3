package dev.secsort.internal.format.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.secsort.error.UsageException;
import dev.secsort.internal.format.Column;
import dev.secsort.internal.format.Quoting;
import dev.secsort.internal.message.Messages;
import dev.secsort.internal.order.Spellings;
import dev.secsort.job.JobOptions;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The options that say how text is laid out, parsed. What is null was not stated.
 *
 * @param quote the character that quotes, wherever quoting is on
 * @param fields none unless the lines are of fixed width
 */
public record TextOptions(
    JobOptions job,
    @Nullable String delimiter,
    @Nullable Boolean quotes,
    int quote,
    int escape,
    String comment,
    List<FixedField> fields,
    @Nullable String outputDelimiter)
    implements Serializable {

  /** A delimiter is compared in place, so it must fit in a buffer's slack. */
  private static final int LONGEST_DELIMITER = 16;

  private static final Pattern ESCAPES =
      Pattern.compile("\\\\(?:[xX](\\p{XDigit}{2})|u(\\p{XDigit}{4})|([0-7]{3}|0)|([t\\\\]))");

  public static TextOptions parse(JobOptions job) {
    int quote = job.quote() == null ? Quoting.QUOTE : characterOf("--quote", job.quote());
    int escape = job.escape() == null ? Dialect.OFF : characterOf("--escape", job.escape());
    String comment = Objects.requireNonNullElse(job.comment(), "");
    require(
        job.comment() == null || (!comment.isBlank() && comment.charAt(0) != quote),
        "--comment: give the text that starts a comment, such as '#'; it cannot be a quote");
    require(job.skip() >= 0, "--skip " + job.skip() + ": give a number from 0 up");
    require(
        job.quote() == null || !Objects.equals(job.quotes(), false),
        "--quote cannot be used with --no-quotes");
    require(
        !Objects.equals(job.header(), false) || !(job.union() || job.rowNames()),
        "--union and --row-names need a header, which --no-header rules out");
    checkFixedWidth(job);
    String output = delimiterOf("--output-delimiter", job.outputDelimiter(), "\"");
    require(!Dialect.WHITESPACE.equals(output), "--output-delimiter: give tab or ' '");
    return new TextOptions(
        job,
        delimiterOf("--delimiter", job.delimiter(), "" + (char) quote + (char) escape),
        job.quote() == null ? job.quotes() : Boolean.TRUE,
        quote,
        escape == quote ? Dialect.OFF : escape,
        comment,
        job.fields().stream()
            .flatMap(list -> Column.splitList(list).stream())
            .map(FixedField::parse)
            .toList(),
        output);
  }

  private static void checkFixedWidth(JobOptions job) {
    if (!job.fields().isEmpty()) {
      require(
          !Objects.equals(job.header(), true) && !job.union() && !job.rowNames(),
          "--fields names the columns, so there is no header; pass over one with --skip 1");
      require(
          job.delimiter() == null
              && job.quote() == null
              && job.escape() == null
              && !Objects.equals(job.quotes(), true),
          "--fields cannot be used with --delimiter, --quotes, --quote or --escape");
    }
  }

  private static @Nullable String delimiterOf(String option, @Nullable String text, String taken) {
    if (text == null) {
      return null;
    } else if (text.equalsIgnoreCase(Dialect.WHITESPACE)) {
      return Dialect.WHITESPACE;
    }
    String delimiter = text.equalsIgnoreCase("tab") ? "\t" : unescape(text);
    require(
        !delimiter.isEmpty()
            && delimiter.getBytes(UTF_8).length <= LONGEST_DELIMITER
            && !delimiter.matches("(?s).*\\\\[nr].*|[a-zA-Z]{3,}")
            && delimiter.chars().noneMatch(next -> (taken + "\r\n").indexOf(next) >= 0),
        option
            + " "
            + Messages.quote(text)
            + ": give tab, whitespace, or the characters themselves, such as ';', '::' or '\\x01':"
            + " up to 16 bytes, with no quote, escape character or line break");
    return delimiter;
  }

  private static int characterOf(String option, String text) {
    String character = unescape(text);
    require(
        character.length() == 1 && character.charAt(0) < 0x80 && !character.isBlank(),
        option + " " + Messages.quote(text) + ": give one ASCII character that is not a blank");
    return character.charAt(0);
  }

  private static String unescape(String text) {
    return text.indexOf('\\') < 0
        ? text
        : ESCAPES.matcher(text).replaceAll(found -> Matcher.quoteReplacement(meaningOf(found)));
  }

  private static String meaningOf(MatchResult escape) {
    if (escape.group(4) != null) {
      return escape.group(4).equals("t") ? "\t" : "\\";
    }
    return Character.toString(
        escape.group(3) != null
            ? Integer.parseInt(escape.group(3), 8)
            : Integer.parseInt(escape.group().substring(2), 16));
  }

  private static void require(boolean holds, String message) {
    if (!holds) {
      throw new UsageException(message);
    }
  }

  /** The dialect that the options make of a delimiter. */
  Dialect dialect(String chosen, boolean crEndsLines) {
    boolean isQuoted = quotes == null ? fields.isEmpty() && Dialect.usuallyQuotes(chosen) : quotes;
    return new Dialect(chosen, isQuoted ? quote : Dialect.OFF, escape, crEndsLines, comment, false);
  }

  /** Whether quoting is off only by default, so that a file may show it to be on. */
  boolean leavesQuotesOpen(Dialect dialect) {
    return quotes == null && !dialect.quotes() && fields.isEmpty();
  }

  Spellings spellings(Dialect dialect) {
    return Spellings.of(job, dialect.delimiter().equals(";"));
  }
}

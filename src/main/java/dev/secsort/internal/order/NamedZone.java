package dev.secsort.internal.order;

import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The zone names that times may have, with a pattern or without. Each is one fixed offset. Java's
 * own names will not do: they stand for regions, and differ between its versions.
 */
enum NamedZone {
  UTC(0, "Coordinated Universal Time"),
  GMT(0, "Greenwich Mean Time"),
  EST(-5, "Eastern Standard Time"),
  EDT(-4, "Eastern Daylight Time"),
  CST(-6, "Central Standard Time"),
  CDT(-5, "Central Daylight Time"),
  MST(-7, "Mountain Standard Time"),
  MDT(-6, "Mountain Daylight Time"),
  PST(-8, "Pacific Standard Time"),
  PDT(-7, "Pacific Daylight Time"),
  WET(0, "Western European Standard Time"),
  WEST(1, "Western European Summer Time"),
  BST(1, "British Summer Time"),
  CET(1, "Central European Standard Time"),
  CEST(2, "Central European Summer Time"),
  EET(2, "Eastern European Standard Time"),
  EEST(3, "Eastern European Summer Time"),
  MSK(3, "Moscow Standard Time"),
  JST(9, "Japan Standard Time"),
  KST(9, "Korean Standard Time"),
  HKT(8, "Hong Kong Standard Time"),
  SGT(8, "Singapore Standard Time"),
  SAST(2, "South Africa Standard Time"),
  AKST(-9, "Alaska Standard Time"),
  AKDT(-8, "Alaska Daylight Time"),
  HST(-10, "Hawaii Standard Time"),
  AWST(8, "Australian Western Standard Time"),
  ACST(9.5, "Australian Central Standard Time"),
  ACDT(10.5, "Australian Central Daylight Time"),
  AEST(10, "Australian Eastern Standard Time"),
  AEDT(11, "Australian Eastern Daylight Time"),
  NZST(12, "New Zealand Standard Time"),
  NZDT(13, "New Zealand Daylight Time");

  private static final NamedZone[] ALL = values();

  final int seconds;
  private final String word = name().toLowerCase(Locale.ROOT);
  private final String fullName;

  NamedZone(double hours, String fullName) {
    seconds = (int) (hours * 3600);
    this.fullName = fullName;
  }

  /** Takes a short name, in any case, if one comes next. */
  static @Nullable NamedZone take(Cursor cursor) {
    for (int i = 0; i < ALL.length && cursor.atLetter(); i++) {
      if (cursor.takeWord(ALL[i].word)) {
        return ALL[i];
      }
    }
    return null;
  }

  /** Replaces short and full names by offsets, but not in {@code GMT+1} or {@code Brazil/West}. */
  static UnaryOperator<String> namesToOffsets() {
    Map<String, String> offsets = new HashMap<>();
    for (NamedZone zone : ALL) {
      String offset = ZoneOffset.ofTotalSeconds(zone.seconds).getId();
      offsets.put(zone.word, offset);
      offsets.put(zone.fullName.toLowerCase(Locale.ROOT), offset);
    }
    Pattern names =
        Pattern.compile(
            "(?i)(?<![a-z/_])(?=[a-z])(?!(?:utc|gmt)[-+])(?:"
                + String.join("|", offsets.keySet())
                + ")(?![\\w/])");
    return text ->
        names.matcher(text).replaceAll(name -> offsets.get(name.group().toLowerCase(Locale.ROOT)));
  }
}

package dev.secsort.internal.order;

import dev.secsort.internal.bytes.ByteSink;

/** Encodes a type whose values are parsed, and so may be null or spelled in several ways. */
abstract class ParsingEncoder extends KeyEncoder {
  ParsingEncoder(KeyRule rule, Spellings spellings) {
    super(rule, spellings);
  }

  /** Returns a value's mask, and writes its ascending key if the rule's format accepts that. */
  abstract int parse(byte[] bytes, int from, int to, ByteSink out);

  @Override
  final int write(byte[] bytes, int from, int to, ByteSink out) {
    int start = out.size();
    int mask = parse(bytes, from, to, out);
    if ((mask & rule.format().bit()) == 0) {
      out.resize(start);
      writeNull(bytes, from, to, out);
      return survey.maskOf(bytes, from, to);
    }
    if (rule.keepsSpellingsApart()) {
      writeSpelling(bytes, from, to, out, start);
    }
    if (rule.descending()) {
      KeyFormat.invert(out, start);
    }
    return mask;
  }

  void writeSpelling(byte[] bytes, int from, int to, ByteSink out, int valueStart) {
    KeyFormat.writeText(bytes, from, to, out);
  }
}

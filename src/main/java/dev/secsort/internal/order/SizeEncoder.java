package dev.secsort.internal.order;

import dev.secsort.internal.bytes.ByteSink;

/** Encodes sizes. */
final class SizeEncoder extends ParsingEncoder {
  private final SizeParser parser;

  SizeEncoder(KeyRule rule, Spellings spellings) {
    super(rule, spellings);
    parser = new SizeParser(spellings);
  }

  @Override
  int parse(byte[] bytes, int from, int to, ByteSink out) {
    return parser.parse(bytes, from, to, out);
  }
}

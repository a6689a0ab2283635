package dev.cherrybridge.fake;

/** Names the bytes behind a ref. */
record ContentKey(String contentId, long revision) {}

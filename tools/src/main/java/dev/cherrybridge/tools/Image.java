package dev.cherrybridge.tools;

/** A PNG, JPEG, GIF or WebP picture. Immutable. */
public final class Image {
    private final String mediaType;
    private final int width;
    private final int height;
    private final byte[] bytes;

    /** Takes ownership of {@code bytes}. */
    public Image(String mediaType, int width, int height, byte[] bytes) {
        this.mediaType = mediaType;
        this.width = width;
        this.height = height;
        this.bytes = bytes;
    }

    /** The type that its bytes have, whatever its label said. */
    public String mediaType() {
        return mediaType;
    }

    /** In pixels. */
    public int width() {
        return width;
    }

    /** In pixels. */
    public int height() {
        return height;
    }

    /** The size of its file. */
    public int byteLength() {
        return bytes.length;
    }

    /** A copy of its file. */
    public byte[] bytes() {
        return bytes.clone();
    }
}

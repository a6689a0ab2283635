package dev.cherrybridge.suite.limits;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import javax.imageio.ImageIO;

/** Small PNG files that would cost much to read. */
final class Pictures {
    private Pictures() {}

    /** One whose header claims a square with that side. */
    static byte[] claiming(int side) throws IOException {
        ByteBuffer png = ByteBuffer.wrap(png(new BufferedImage(1, 1, BufferedImage.TYPE_INT_ARGB)));
        png.putInt(16, side).putInt(20, side);
        CRC32 header = new CRC32();
        header.update(png.slice(12, 17));
        return png.putInt(29, (int) header.getValue()).array();
    }

    /** A square tiled with the corner marks of QR codes, any three of which might be a code. */
    static byte[] ofCodeCorners(int side) throws IOException {
        BufferedImage image = new BufferedImage(side, side, BufferedImage.TYPE_BYTE_BINARY);
        for (int y = 0; y < side; y++) {
            for (int x = 0; x < side; x++) {
                int ring = Math.max(Math.abs(x / 3 % 9 - 4), Math.abs(y / 3 % 9 - 4));
                image.setRGB(x, y, ring == 2 || ring == 4 ? 0xffffffff : 0xff000000);
            }
        }
        return png(image);
    }

    private static byte[] png(BufferedImage image) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ImageIO.write(image, "png", bytes);
        return bytes.toByteArray();
    }
}

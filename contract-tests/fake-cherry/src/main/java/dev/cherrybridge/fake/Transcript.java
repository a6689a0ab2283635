package dev.cherrybridge.fake;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a run has produced, as history will hold it. Unlike the live message, it outlasts an epoch. */
final class Transcript {
    private final List<PartBody> parts = new ArrayList<>();
    private final StringBuilder openText = new StringBuilder();
    private @Nullable String openKind;

    void stream(String kind, String text) {
        if (!kind.equals(openKind)) {
            completeOpenPart();
            openKind = kind;
        }
        openText.append(text);
    }

    void replaceText(String text) {
        stream("text", "");
        openText.replace(0, openText.length(), text);
    }

    void removeOpenPart() {
        openText.setLength(0);
        openKind = null;
    }

    void completeOpenPart() {
        if (openKind != null) {
            parts.add(new PartBody.Prose(openKind, Blob.text(openText.toString()), false));
        }
        removeOpenPart();
    }

    void add(PartBody part) {
        completeOpenPart();
        parts.add(part);
    }

    List<PartBody> finish() {
        completeOpenPart();
        return parts;
    }
}

"""The built-in editions: one plugin each, written against the public interface alone."""

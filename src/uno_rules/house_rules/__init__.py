"""The built-in house rules: one plugin each, written against the public interface alone."""

"""A chunk packet's sections, for tests that look inside one."""

from cairn.codec.chunks import SectionIndex, index_sections


def split_sections(data, version, count):
    """From the bottom up."""
    index = SectionIndex(index_sections(data, version, count), count)
    return [index.section(each, data, version) for each in range(count)]

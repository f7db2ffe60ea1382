mod live;
mod parsers;

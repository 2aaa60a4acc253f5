mod chess;
mod notation;

fn main() {}

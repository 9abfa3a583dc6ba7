//! Reading 100 MB files.
//!
//! `cargo bench --bench reading` times grid-io alone. `benches/reading_peer.py` sets it beside
//! pandas and SciPy, through the two modes `write FOLDER` and `read FILE` of this program.
#![expect(clippy::print_stdout, reason = "the peer script reads the figures")]

use criterion::{Criterion, SamplingMode, Throughput};
use grid_core::Random;
use grid_io::{Input, Options, Sense, with_matrix};
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::time::{Duration, Instant};

type Writer = fn(&mut dyn Write, &mut Random) -> io::Result<()>;

/// The sizes are those that give about 100 MB.
const FILES: [(&str, Writer); 17] = [
    ("floats.csv", |out, random| table(out, 2280, ",", || random.unit())),
    ("integers.csv", |out, random| table(out, 5070, ",", || random.below(1000))),
    ("exponents.txt", |out, random| {
        table(out, 2060, " ", || format!("{:.18e}", random.unit() - 0.5))
    }),
    ("decimal-commas.csv", |out, random| {
        table(out, 3810, ";", || format!("{},{:02}", random.below(1000), random.below(100)))
    }),
    ("forbidden.csv", |out, random| {
        table(out, 4170, ",", || match random.below(10) {
            0 => "NA".into(),
            1 => "inf".into(),
            2 => String::new(),
            _ => format!("{:.3}", 100.0 * random.unit()),
        })
    }),
    ("narrow.csv", |out, random| {
        let mut cost = || format!("{:.4}", 100.0 * random.unit());
        (0..4_220_000).try_for_each(|_| writeln!(out, "{},{},{}", cost(), cost(), cost()))
    }),
    ("long-form.csv", |out, random| long_form(out, random, false)),
    ("long-shuffled.csv", |out, random| long_form(out, random, true)),
    ("array.mtx", |out, random| {
        writeln!(out, "%%MatrixMarket matrix array real general\n2280 2280")?;
        (0..2280 * 2280).try_for_each(|_| writeln!(out, "{}", random.unit()))
    }),
    ("integer-array.mtx", |out, random| {
        writeln!(out, "%%MatrixMarket matrix array integer general\n3810 3810")?;
        (0..3810 * 3810).try_for_each(|_| writeln!(out, "{}", random.below(1_000_000)))
    }),
    ("symmetric-array.mtx", |out, random| {
        writeln!(out, "%%MatrixMarket matrix array real symmetric\n3220 3220")?;
        (0..3220 * 3221 / 2).try_for_each(|_| writeln!(out, "{}", random.unit()))
    }),
    ("sorted.mtx", |out, random| coordinates(out, "real general", cells(310_000, random), random)),
    ("shuffled.mtx", |out, random| {
        let mut cells = cells(310_000, random);
        random.shuffle(&mut cells);
        coordinates(out, "real general", cells, random)
    }),
    ("symmetric.mtx", |out, random| {
        let mut cells = cells(310_000, random);
        cells.iter_mut().for_each(|(row, col)| (*row, *col) = (*row.max(col), *row.min(col)));
        cells.sort_unstable_by_key(|&(row, col)| (col, row));
        coordinates(out, "real symmetric", cells, random)
    }),
    ("integer.mtx", |out, random| {
        coordinates(out, "integer general", cells(490_000, random), random)
    }),
    ("pattern.mtx", |out, random| {
        coordinates(out, "pattern general", cells(730_000, random), random)
    }),
    ("complex.mtx", |out, random| {
        coordinates(out, "complex general", cells(195_000, random), random)
    }),
];

fn table<T: std::fmt::Display>(
    out: &mut dyn Write,
    side: usize,
    separator: &str,
    mut cost: impl FnMut() -> T,
) -> io::Result<()> {
    (1..=side * side).try_for_each(|count| {
        write!(out, "{}{}", cost(), if count % side == 0 { "\n" } else { separator })
    })
}

fn long_form(out: &mut dyn Write, random: &mut Random, shuffled: bool) -> io::Result<()> {
    const SIDE: usize = 1950;
    let mut cells: Vec<usize> = (0..SIDE * SIDE).collect();
    if shuffled {
        random.shuffle(&mut cells);
    }
    writeln!(out, "crew,machine,hours")?;
    cells.iter().try_for_each(|cell| {
        writeln!(out, "crew{},machine{},{:.3}", cell / SIDE, cell % SIDE, random.unit())
    })
}

/// Ten random cells in each column, in order.
fn cells(side: usize, random: &mut Random) -> Vec<(usize, usize)> {
    let band = side / 10;
    (0..10 * side).map(|entry| (entry % 10 * band + random.below(band), entry / 10)).collect()
}

fn coordinates(
    out: &mut dyn Write,
    kind: &str,
    cells: Vec<(usize, usize)>,
    random: &mut Random,
) -> io::Result<()> {
    let side = cells.len() / 10;
    writeln!(out, "%%MatrixMarket matrix coordinate {kind}\n{side} {side} {}", cells.len())?;
    cells.iter().try_for_each(|(row, col)| {
        write!(out, "{} {}", row + 1, col + 1)?;
        match kind.split(' ').next() {
            Some("pattern") => writeln!(out),
            Some("integer") => writeln!(out, " {}", random.below(1_000_000)),
            Some("complex") => writeln!(out, " {} {}", random.unit(), random.unit()),
            _ => writeln!(out, " {}", random.unit()),
        }
    })
}

fn read(path: &Path) -> Result<Input, grid_io::Error> {
    let options = Options::new().sense(Sense::Minimize);
    options.magnitudes(path.ends_with("complex.mtx")).read_path(path)
}

fn write_files(folder: &Path) -> io::Result<()> {
    FILES.iter().try_for_each(|(name, write)| {
        let mut out = BufWriter::new(File::create(folder.join(name))?);
        write(&mut out, &mut Random::new(1)).and_then(|()| out.flush())
    })
}

/// The most memory that this process has held, on Linux.
fn peak_bytes() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    kilobytes.parse().ok().map(|kilobytes: u64| kilobytes * 1024)
}

/// Prints the seconds, the bytes that reading took, the matrix's own bytes, and its sum.
fn read_once(path: &Path) -> Result<(), grid_io::Error> {
    let (before, started) = (peak_bytes(), Instant::now());
    let input = read(path)?;
    let seconds = started.elapsed().as_secs_f64();
    let taken = peak_bytes().zip(before).map_or(0, |(peak, before)| peak - before);
    with_matrix!(input.costs(), matrix => {
        let mut sum = 0.0;
        matrix.for_each_entry(|_, cost| sum += nearest_float(*cost));
        let (cells, lines) = (matrix.stored_cells(), matrix.rows() as u64);
        let own = if matrix.is_sparse() { 12 * cells + 4 * lines } else { 8 * cells };
        println!("{seconds} {taken} {own} {sum}");
    });
    Ok(())
}

fn nearest_float(cost: impl grid_core::Number) -> f64 {
    cost.nearest_float()
}

fn measure() -> io::Result<()> {
    let folder = tempfile::tempdir()?;
    write_files(folder.path())?;
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("reading");
    group
        .sample_size(10)
        .sampling_mode(SamplingMode::Flat)
        .warm_up_time(Duration::from_millis(300));
    for (name, _) in FILES {
        let path = folder.path().join(name);
        group.throughput(Throughput::Bytes(fs::metadata(&path)?.len()));
        group.bench_function(name, |timer| timer.iter(|| read(&path).expect("it is valid")));
    }
    group.finish();
    criterion.final_summary();
    Ok(())
}

fn main() -> Result<(), grid_io::Error> {
    match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [mode, folder] if mode == "write" => Ok(write_files(folder.as_ref())?),
        [mode, file] if mode == "read" => read_once(file.as_ref()),
        _ => Ok(measure()?),
    }
}

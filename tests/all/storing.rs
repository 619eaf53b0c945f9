//! Table files: their bytes, and what happens when they are damaged.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use tempfile::TempDir;
use tilebase::table::{Event, Fault, Folder, Proof, TableId};
use tilebase::{Board, Goal, Pool, Size, Solver, Tablebase};

use crate::reference::parse;

/// A folder with the tables of one goal.
struct Store {
    temporary: TempDir,
    goal: Board,
    /// The last of the goal's tables.
    path: PathBuf,
    valid: Vec<u8>,
}

impl Store {
    fn new(goal: Board) -> Store {
        let temporary = TempDir::new().unwrap();
        let (folder, ids) = (Folder::new(temporary.path()), TableId::for_goal(&goal, false));
        ids.iter().for_each(|&id| {
            assert!(Tablebase::in_folder(folder.clone()).build(id, false).unwrap().built)
        });
        let path = folder.path_of(*ids.last().unwrap());
        Store { temporary, goal, valid: fs::read(&path).unwrap(), path }
    }

    fn folder(&self) -> Folder {
        Folder::new(self.temporary.path())
    }

    /// A new solver, and the number of times that it has reported damage.
    fn solver(&self) -> (Solver, Arc<AtomicUsize>) {
        let reports = Arc::new(AtomicUsize::new(0));
        let counter = reports.clone();
        let count = move |event: Event<'_>| {
            counter.fetch_add(matches!(event, Event::Damaged { .. }).into(), Relaxed);
        };
        (
            Solver::new(&Tablebase::in_folder(self.folder()).with_observer(count), &self.goal),
            reports,
        )
    }

    fn put(&self, bytes: &[u8]) {
        // Windows does not simply delete a file that is read-only.
        let mut permissions = fs::metadata(&self.path).unwrap().permissions();
        #[allow(clippy::permissions_set_readonly_false, reason = "the file goes at once")]
        permissions.set_readonly(false);
        fs::set_permissions(&self.path, permissions).unwrap();
        fs::remove_file(&self.path).unwrap();
        fs::write(&self.path, bytes).unwrap();
    }

    fn prove(&self) -> Result<Proof, Fault> {
        self.folder()
            .list(None)
            .unwrap()
            .iter()
            .find(|table| table.path == self.path)
            .unwrap()
            .prove(None)
    }

    fn entries_start(&self) -> usize {
        20 + u32::from_le_bytes(self.valid[12..16].try_into().unwrap()) as usize
    }

    /// With `bytes` in the table's place, the answers are right, and the file is repaired once.
    fn assert_repairs(&self, bytes: &[u8], boards: &[Board]) {
        let expected = self.solver().0.solve_batch(boards);
        self.put(bytes);
        assert!(self.prove().is_err());
        assert!(fs::read(&self.path).unwrap() == bytes, "a check changed the file");
        let (solver, reports) = self.solver();
        assert_eq!(solver.solve_batch(boards), expected);
        assert_eq!(reports.load(Relaxed), 1);
        assert!(fs::read(&self.path).unwrap() == self.valid);
    }

    fn flipped(&self, offsets: impl IntoIterator<Item = usize>) -> Vec<u8> {
        let mut bytes = self.valid.clone();
        offsets.into_iter().for_each(|offset| bytes[offset] ^= 1 << (offset % 8));
        bytes
    }

    /// A table changed by `edit`, with checksums that match, following the documented layout.
    fn forged(&self, edit: impl FnOnce(&mut [u8])) -> Vec<u8> {
        let (mut bytes, start) = (self.valid.clone(), self.entries_start());
        edit(&mut bytes[start..]);
        let depths = u64::from_le_bytes(bytes[33..41].try_into().unwrap()) as usize;
        let sums: Vec<u8> = bytes[start..]
            .chunks(16384)
            .flat_map(|block| crc32fast::hash(block).to_le_bytes())
            .collect();
        bytes[49 + 8 * depths..][..sums.len()].copy_from_slice(&sums);
        let sum = crc32fast::hash(&bytes[20..start]);
        bytes[16..20].copy_from_slice(&sum.to_le_bytes());
        bytes
    }
}

fn last(rows: usize, cols: usize) -> Board {
    Goal::Last.board(Size::new(rows, cols).unwrap()).unwrap()
}

/// A change here needs a new format version.
#[test]
fn the_bytes_of_a_version_never_change() {
    for (goal, name, checksum) in [
        (last(3, 3), "3x3-b0.v1.tilebase", 0x936c_749c),
        (last(2, 5), "5x2-b0.v1.tilebase", 0xdc8c_4dbb),
        (last(4, 4), "4x4-p00f7-b8.v2.tilebase", 0x3d44_d25d),
    ] {
        let store = Store::new(goal);
        assert_eq!(
            (store.path.file_name().unwrap().to_str(), crc32fast::hash(&store.valid)),
            (Some(name), checksum)
        );
    }
}

#[test]
fn the_bytes_do_not_depend_on_the_threads() {
    let store = Store::new(last(4, 4));
    for jobs in [1, 5] {
        let tables = Tablebase::in_folder(store.folder()).with_jobs(jobs.try_into().unwrap());
        assert!(tables.build(TableId::for_goal(&store.goal, false)[1], true).unwrap().built);
        assert!(fs::read(&store.path).unwrap() == store.valid);
    }
}

#[test]
fn the_3x3_table_has_an_entry_for_every_permutation() {
    let store = Store::new(last(3, 3));
    let entries = &store.valid[store.entries_start()..];
    assert_eq!(
        (entries.len(), entries.iter().filter(|&&entry| entry == 0xff).count()),
        (362_880, 181_440)
    );
}

#[test]
fn any_flipped_bit_in_a_small_table_is_repaired() {
    let store = Store::new(last(2, 2));
    (0..store.valid.len())
        .for_each(|offset| store.assert_repairs(&store.flipped([offset]), &[parse("0 3/2 1")]));
    let store = Store::new(last(3, 3));
    for offset in [store.entries_start(), 200_000, store.valid.len() - 1] {
        store.assert_repairs(&store.flipped([offset]), &[parse("867254301")]);
    }
}

#[test]
fn truncated_and_foreign_files_are_repaired() {
    let (store, other) = (Store::new(last(3, 3)), Store::new(parse("102345678")));
    let (valid, longer) = (&store.valid[..], [&store.valid[..], b"\n"].concat());
    for bytes in [
        b"",
        &valid[..10],
        &valid[..100],
        &valid[..valid.len() - 1],
        &longer,
        &other.valid,
        &vec![0xff; valid.len()],
    ] {
        store.assert_repairs(bytes, &[parse("867254301")]);
    }
}

#[test]
#[ignore = "slow"]
fn large_tables_are_checked_as_they_are_read() {
    for goal in [last(2, 5), last(4, 4)] {
        let store = Store::new(goal);
        let boards = store.solver().0.sample(&Pool::Solvable, 3, 2).unwrap();
        let start = store.entries_start();
        // The magic bytes, the version, the header's checksum, the header, a block's checksum.
        for offset in [0, 8, 17, 22, start - 70] {
            store.assert_repairs(&store.flipped([offset]), &boards);
        }
        store.assert_repairs(&store.flipped((start..store.valid.len()).step_by(9001)), &boards);

        // The goal's own lookup reads one block, far from this one.
        store.put(&store.flipped([store.valid.len() / 2]));
        let (solver, reports) = store.solver();
        assert_eq!((solver.distance(&store.goal), reports.load(Relaxed)), (Ok(0), 0));
        assert!(matches!(store.prove(), Err(Fault::Checksum { .. })));
    }
}

#[test]
fn the_local_rules_catch_what_checksums_cannot() {
    for goal in [last(2, 3), last(3, 3), last(2, 5)] {
        let store = Store::new(goal);
        assert_eq!(store.prove().unwrap(), Proof::LocalRules);
        // Each entry's move becomes another, or its distance does; `0xff` stops marking its board.
        for (index, change) in [(0, 4), (1, 4), (2, 1), (3, 1), (400, 8), (401, 8)] {
            store.put(&store.forged(|entries| entries[index] ^= change));
            assert!(
                matches!(store.prove(), Err(Fault::Rule { .. })),
                "entry {index} of {}",
                store.goal
            );
        }
    }
    let store = Store::new(last(4, 4));
    assert_eq!(store.prove().unwrap(), Proof::Rebuilt);
    store.put(&store.forged(|entries| entries[12345] ^= 1));
    assert!(matches!(store.prove(), Err(Fault::Differs)));
}

#[test]
fn a_pattern_table_with_no_way_down_is_rebuilt() {
    let store = Store::new(last(2, 7));
    let boards = store.solver().0.sample(&Pool::Solvable, 3, 2).unwrap();
    store.assert_repairs(&store.forged(|entries| entries.fill(0)), &boards);
}

#[test]
fn pattern_tables_of_version_1_are_rebuilt_beside_listed_and_removed() {
    let temporary = TempDir::new().unwrap();
    let (folder, old) = (Folder::new(temporary.path()), "4x4-pfe00-b0.v1.tilebase");
    for name in [old, &format!("{old}.lock"), "4x4-pfe00-b00.v1.tilebase"] {
        fs::write(temporary.path().join(name), "old").unwrap();
    }
    let solver = Solver::new(&Tablebase::in_folder(folder.clone()), &last(4, 4));
    assert_eq!(solver.distance(&parse("3 5 10 15/12 7 2 0/4 6 13 1/9 11 8 14")), Ok(58));

    let listed = folder.list(Some(Size::FIFTEEN_PUZZLE)).unwrap();
    assert_eq!(
        listed.iter().map(|table| table.id.is_outdated()).collect::<Vec<_>>(),
        [false, false, true]
    );
    assert_eq!(fs::read(&listed[2].path).unwrap(), b"old");
    assert!(folder.list(Some(Size::EIGHT_PUZZLE)).unwrap().is_empty());
    assert_eq!(folder.remove_tables(None).unwrap().len(), 3);
    assert_eq!(temporary.path().read_dir().unwrap().count(), 1);
}

#[test]
fn tables_that_were_built_on_request_are_rebuilt_without_one() {
    // The stop ends each build as soon as it is announced.
    for (side, old) in [(5, "5x5-p0c66-b0.v1.tilebase"), (4, "4x4-pff00-b0.v1.tilebase")] {
        let (temporary, stop) = (TempDir::new().unwrap(), tilebase::Stop::new());
        fs::write(temporary.path().join(old), "old").unwrap();
        let limits = tilebase::search::Limits::default().with_stop(stop.clone());
        let (sender, builds) = std::sync::mpsc::channel();
        let observe = move |event: Event<'_>| {
            if let Event::Building { table, .. } = event
                && (side == 5 || table.to_string().contains("8 tiles"))
            {
                sender.send(table).unwrap();
                stop.request();
            }
        };
        let tables = Tablebase::in_folder(Folder::new(temporary.path())).with_observer(observe);
        let solver = Solver::new(&tables, &last(side, side)).with_limits(limits);
        let board = &solver.sample(&Pool::Solvable, 1, 0).unwrap()[0];
        assert_eq!(solver.distance(board), Err(tilebase::SolveError::Stopped));
        assert_eq!(builds.try_iter().count(), 1);
    }
}

#[test]
#[ignore = "proves 240 million entries"]
fn a_12_cell_table_is_proved_and_repaired() {
    let store = Store::new(last(3, 4));
    assert_eq!(store.prove().unwrap(), Proof::LocalRules);
    let boards = store.solver().0.sample(&Pool::Solvable, 3, 2).unwrap();
    store.assert_repairs(
        &store.flipped((store.entries_start()..store.valid.len()).step_by(16001)),
        &boards,
    );
}

#[cfg(unix)]
#[test]
fn a_live_reader_survives_a_rebuild_and_a_removal() {
    let store = Store::new(last(2, 5));
    let (reader, reports) = store.solver();
    let boards = reader.sample(&Pool::Solvable, 2000, 0).unwrap();
    assert_eq!(reader.distance(&store.goal), Ok(0));
    Tablebase::in_folder(store.folder())
        .build(TableId::for_goal(&store.goal, false)[0], true)
        .unwrap();
    assert_eq!(store.folder().remove_tables(None).unwrap().len(), 1);
    assert_eq!(reader.solve_batch(&boards), Solver::in_memory(&store.goal).solve_batch(&boards));
    assert_eq!(
        (reports.load(Relaxed), fs::read_dir(store.temporary.path()).unwrap().count()),
        (0, 0)
    );
}

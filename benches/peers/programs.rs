//! Whole processes, built by a plain `cargo build --release`, with their files in the page cache.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use slidy::solver::Solver4x4Stm;
use slidy::solver::solver::Solver as _;
use tempfile::TempDir;
use tilebase::text::Reader;
use tilebase::{Board, Goal, Pool, Size, Solver};

use crate::timing::{Target, duration, race, row, seconds};
use crate::{baselines, peer};

pub struct Bench {
    programs: PathBuf,
    folder: TempDir,
}

impl Bench {
    pub fn new() -> Bench {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
        let build = Command::new(env!("CARGO"))
            .args(["build", "--release", "--quiet", "--target-dir", "target"])
            .current_dir(&root)
            .status();
        assert!(build.unwrap().success());
        // Beside the build, as the system's temporary folder may be in memory.
        Bench {
            programs: root.join("target/release"),
            folder: TempDir::new_in(root.join("target")).unwrap(),
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Words are split at spaces; one that starts with `tilebase` is one of our programs.
    pub fn command(&self, line: &str) -> Command {
        let mut words = line.split(' ').map(|word| {
            if word.starts_with("tilebase") { self.programs.join(word) } else { word.into() }
        });
        let mut command = Command::new(words.next().unwrap());
        // Cargo's library path would slow down the start of every process.
        command
            .args(words)
            .current_dir(self.folder.path())
            .env("TILEBASE_TABLES", "tables")
            .env_remove("LD_LIBRARY_PATH");
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        command
    }

    /// Runs a command into a new file; exit status 1 only means that some board is unsolvable.
    fn run(&self, command: &mut Command, output: &str) {
        let status = command.stdout(File::create_new(self.path(output)).unwrap()).status().unwrap();
        assert!(matches!(status.code(), Some(0 | 1)), "{command:?}");
    }

    pub fn output(&self, line: &str) -> String {
        String::from_utf8(self.command(line).stdout(Stdio::piped()).output().unwrap().stdout)
            .unwrap()
    }

    /// Times each command with a new output file every round, so that none pays for truncating.
    pub fn race<const N: usize>(
        &self,
        rounds: usize,
        commands: [&dyn Fn() -> Command; N],
    ) -> ([f64; N], [String; N]) {
        let mut contenders: [_; N] = std::array::from_fn(|index| {
            let mut round = 0;
            move || {
                self.run(&mut commands[index](), &format!("out-{index}-{round}"));
                round += 1;
            }
        });
        let times =
            race(rounds, contenders.each_mut().map(|contender| contender as &mut dyn FnMut()));
        let outputs = std::array::from_fn(|index| self.read(&format!("out-{index}-0")));
        (0..N * rounds).for_each(|file| {
            fs::remove_file(self.path(&format!("out-{}-{}", file % N, file / N))).unwrap()
        });
        (times, outputs)
    }

    fn one_query(&self, work: &str, board: &str, length: usize, most: f64) {
        let line = format!("tilebase solve {board}");
        assert!(self.output(&line).contains(&format!("{length} moves (optimal)")));
        let ([ours, empty], _) =
            self.race(301, [&|| self.command(&line), &|| self.command("/usr/bin/true")]);
        row(work, ours, "an empty process", empty, Target::Within(most));
    }

    pub fn eight(&self) {
        self.one_query("One 3x3 query", "867254301", 31, 1.7);

        let solver = Solver::in_memory(&"123456780".parse().unwrap());
        let boards: Vec<_> = (0..10)
            .flat_map(|seed| solver.sample(&Pool::Solvable, 100_000, seed).unwrap())
            .collect();
        fs::write(
            self.path("million"),
            boards
                .iter()
                .map(|board| board.to_string().replace('/', " ") + "\n")
                .collect::<String>(),
        )
        .unwrap();
        let with_input = |mut command: Command| {
            command.stdin(File::open(self.path("million")).unwrap());
            command
        };
        let slidy_loop = || {
            let mut command = Command::new(std::env::current_exe().unwrap());
            command.arg("--slidy-loop");
            with_input(command)
        };
        let ours = |line| move || with_input(self.command(line));
        let ([moves, one_thread, text, slidy], [paths, .., peer_paths]) = self.race(
            5,
            [
                &ours("tilebase solve --format moves"),
                &ours("tilebase solve --format moves --jobs 1"),
                &ours("tilebase solve"),
                &slidy_loop,
            ],
        );
        assert_eq!([paths.lines().count(), peer_paths.lines().count()], [boards.len(); 2]);
        assert!(
            boards.iter().zip(paths.lines()).all(|(board, path)| solver
                .solve(board)
                .unwrap()
                .to_string()
                == path)
        );
        row(
            "1,000,000 boards, text in and moves out",
            moves,
            "a loop over slidy",
            slidy,
            Target::Faster(15.0),
        );
        row("The same on one thread", one_thread, "a loop over slidy", slidy, Target::None);
        row(
            "The same, with the text for people out",
            text,
            "a loop over slidy",
            slidy,
            Target::None,
        );

        self.forms(&boards);
        let in_order = ours("tilebase solve --format moves --order RDLU");
        let ([ordered, usual], _) =
            self.race(5, [&in_order, &ours("tilebase solve --format moves")]);
        row("The same boards with `--order`", ordered, "the stored moves", usual, Target::None);

        // The solver under test only copies out recorded answers, so the time is our own share.
        fs::write(self.path("record"), "tee all | \"$1\" solve --format moves | tee answers")
            .unwrap();
        assert!(
            self.output("tilebase verify --batch --all -- sh record tilebase").contains("PASSED")
        );
        let ([verify, solve], [report, _]) = self.race(
            9,
            [&|| self.command("tilebase verify --batch --all -- cat answers"), &|| {
                self.command("tilebase solve all --format moves")
            }],
        );
        assert!(report.contains("PASSED on all 362,880"));
        row(
            "Our share of `verify --batch --all`",
            verify,
            "`solve`, same boards",
            solve,
            Target::None,
        );
    }

    /// The same boards in other forms, against plain lines.
    fn forms(&self, boards: &[Board]) {
        let write = |name, header: &str, record: &dyn Fn(usize, &Board) -> String| {
            let records = boards.iter().enumerate().map(|(id, board)| record(id, board) + "\n");
            fs::write(self.path(name), header.to_owned() + &records.collect::<String>()).unwrap();
        };
        write("json", "", &|id, board| format!("{{\"id\": {id}, \"board\": {:?}}}", board.tiles()));
        write("lists", "", &|_, board| format!("{:?}", board.tiles()));
        write("grids", "", &|_, board| board.to_string().replace('/', "\n") + "\n");
        write("csv", "id,board\n", &|id, board| format!("{id},{board}"));
        let solve =
            |name| move || self.command(&format!("tilebase solve {name} --format moves --jobs 1"));
        let ([plain, times @ ..], [paths, others @ ..]) = self.race(
            5,
            [&solve("million"), &solve("json"), &solve("lists"), &solve("grids"), &solve("csv")],
        );
        assert!(others.iter().all(|other| *other == paths));
        for (form, time) in
            ["JSON Lines", "`[1, 2, ...]` lines", "three-line grids", "CSV"].iter().zip(times)
        {
            row(
                &format!("The same boards as {form}, 1 thread"),
                time,
                "plain lines",
                plain,
                Target::None,
            );
        }
    }

    /// The median of three builds into an empty folder.
    fn build(&self, options: &str) -> f64 {
        let mut times = [0; 3].map(|_| {
            self.output("tilebase tables remove");
            let (time, status) = seconds(|| {
                self.command(&format!("tilebase-build-tables --jobs 2 {options}")).status()
            });
            assert!(status.unwrap().success());
            time
        });
        times.sort_by(f64::total_cmp);
        times[1]
    }

    pub fn twelve(&self) {
        let (ours, (baseline, depths)) =
            (self.build("--size 3x4"), seconds(baselines::ranked_queue_bfs));
        assert!(
            self.output("tilebase stats --size 3x4 --format json")
                .contains(&format!("{depths:?}").replace(' ', ""))
        );
        row(
            "3x4 build, file written, 2 threads",
            ours,
            "ranked queue BFS",
            baseline,
            Target::Faster(20.0),
        );
        let hardest = self.output("tilebase generate --size 3x4 --depth 53 --seed 1");
        self.one_query("One 3x4 query, 53 moves", &hardest.trim().replace(' ', ","), 53, 6.0);
        let ([check], [report]) =
            self.race(3, [&|| self.command("tilebase tables check --size 3x4")]);
        assert!(report.contains("ok:"));
        row("`tables check` for 3x4", check, "its build", ours, Target::Within(4.0));
        let multi = self.build("--size 3x4 --metric multi");
        row("3x4 build, multi-tile", multi, "the single-tile build", ours, Target::None);
    }

    pub fn fifteen(&self, file: Option<&Path>, goal: &str) {
        let boards: Vec<Board> = match file {
            Some(file) => Reader::new(File::open(file).unwrap(), Some(Size::FIFTEEN_PUZZLE))
                .map(|record| record.board.unwrap())
                .collect(),
            None => {
                let goal = goal.parse::<Goal>().unwrap().board(Size::FIFTEEN_PUZZLE).unwrap();
                Solver::in_memory(&goal).sample(&Pool::Solvable, 100, 1).unwrap()
            }
        };
        fs::write(
            self.path("fifteen"),
            boards.iter().map(|board| format!("{board}\n")).collect::<String>(),
        )
        .unwrap();
        // Half a turn, with the tiles renamed, makes `first` into slidy's `last`.
        let for_peer = |board: &Board| match goal {
            "first" => peer::puzzle(board.tiles().iter().rev().map(|tile| (16 - tile) % 16)),
            _ => peer::puzzle(board.tiles().iter().copied()),
        };
        let peer_solver = Solver4x4Stm::default();
        let length = |board| {
            format!("{}\n", peer_solver.solve(&for_peer(board)).unwrap().len_stm::<usize>())
        };
        let (slidy, lengths) = seconds(|| boards.iter().map(length).collect::<String>());

        let solve = || {
            let ([time], [found]) = self.race(
                7,
                [&|| {
                    self.command(&format!(
                        "tilebase solve fifteen --goal {goal} --format length --jobs 1"
                    ))
                }],
            );
            assert_eq!(found, lengths);
            time
        };
        let work = |set| format!("{} 4x4 boards, {set} set, 1 thread", boards.len());
        for (set, options, target) in
            [("default", "", Target::None), ("7-8", " --large", Target::Faster(25.0))]
        {
            let build = duration(self.build(&format!("--size 4x4{options}")));
            let tables = self
                .path("tables")
                .read_dir()
                .unwrap()
                .map(|file| file.unwrap().metadata().unwrap().len());
            let work = format!(
                "{} ({} MB, built in {build})",
                work(set),
                tables.sum::<u64>().div_ceil(1_000_000)
            );
            row(&work, solve(), "slidy (about 10 MB)", slidy, target);
        }
    }
}

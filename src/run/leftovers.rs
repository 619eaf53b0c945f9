//! What tools leave in a folder: dependencies, caches and the products of a build.

use std::fs;
use std::io::Read;
use std::path::Path;

/// The first bytes of compiled code: ELF, Mach-O, a Java class, a Windows program and a library.
const COMPILED: [&[u8]; 6] = [
    b"\x7fELF",
    b"\xcf\xfa\xed\xfe",
    b"\xce\xfa\xed\xfe",
    b"\xca\xfe\xba\xbe",
    b"MZ\x90\0",
    b"!<arch>\n",
];
const MADE_BY_CMAKE: &[u8] = b"# CMAKE generated file";

/// A folder that may be large, and holds nothing that its owner has written.
pub(super) fn is_bulky(folder: &Path) -> bool {
    [".git", "node_modules", "__pycache__"].iter().any(|name| folder.ends_with(name))
        || is_environment(folder)
        || is_target_folder(folder)
}

/// A Python environment.
pub(super) fn is_environment(folder: &Path) -> bool {
    folder.join("pyvenv.cfg").exists() || folder.join("conda-meta").exists()
}

/// The folder in which Cargo, Maven or sbt builds.
pub(super) fn is_target_folder(folder: &Path) -> bool {
    let projects = ["Cargo.toml", "pom.xml", "build.sbt"];
    folder.ends_with("target")
        && (projects.iter().any(|name| folder.with_file_name(name).exists())
            || folder.join("CACHEDIR.TAG").exists())
}

/// CMake writes the real folder's path into these. A build that used them would write there.
pub(super) fn is_cmake_cache(path: &Path) -> bool {
    ["CMakeCache.txt", "CMakeFiles", "cmake_install.cmake"].iter().any(|name| path.ends_with(name))
        || (path.ends_with("Makefile") && starts_with_one_of(path, &[MADE_BY_CMAKE]))
        || (path.ends_with("build.ninja") && path.with_file_name("CMakeCache.txt").exists())
}

pub(super) fn is_build_product(path: &Path) -> bool {
    if path.is_dir() {
        // After `cmake .` the sources are in the same folder.
        let is_cmake_output =
            path.join("CMakeCache.txt").exists() && !path.join("CMakeLists.txt").exists();
        return is_cmake_output || is_target_folder(path);
    }
    let is_list_of_headers =
        path.extension().is_some_and(|ending| ending == "d") && path.with_extension("o").exists();
    is_list_of_headers || starts_with_one_of(path, &COMPILED)
}

fn starts_with_one_of(file: &Path, starts: &[&[u8]]) -> bool {
    // Opening a named pipe would wait for a writer.
    if !file.is_file() {
        return false;
    }
    let mut head = Vec::new();
    let is_read =
        fs::File::open(file).and_then(|file| file.take(32).read_to_end(&mut head)).is_ok();
    is_read && starts.iter().any(|start| head.starts_with(start))
}

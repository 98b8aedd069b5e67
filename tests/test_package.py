import subprocess
import sys
import zipfile

from tests.support.site import ROOT


def test_the_wheel_holds_every_file_of_the_source_and_serves_by_itself(sqlite_site, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(*tmp_path.glob("*.whl")) as wheel:
        packaged = set(wheel.namelist())
        wheel.extractall(tmp_path / "installed")
    source = {
        file.relative_to(ROOT / "service").as_posix()
        for file in ROOT.glob("service/**/*.*")
        if file.is_file() and file.suffix != ".pyc" and not file.name.startswith(".")
    }
    assert source - packaged == set()

    from_the_wheel = [
        "env",
        f"PYTHONPATH={tmp_path / 'installed'}",
        sys.executable,
        "-m",
        "kermesse",
    ]
    ada = sqlite_site.serve(command=from_the_wheel).api.sign_up("Ada")
    assert "_" in ada.play("/pendu/games")["mask"]
    assert ada.get("/").status_code == 200

"""What scripts/cluster-test and scripts/benchmark share: builds, programs and generated data."""
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TARGET = ROOT / "target"
SECSORT = ROOT / "scripts" / "secsort"

# Nothing that these scripts start may look beyond loopback.
os.environ.update(SPARK_LOCAL_IP="127.0.0.1", NO_GCE_CHECK="true", AWS_EC2_METADATA_DISABLED="true",
                  AWS_REGION="unused")
LOCAL_SPARK = ["-Dspark.driver.host=127.0.0.1", "-Dspark.ui.enabled=false",
               "-Dorg.slf4j.simpleLogger.defaultLogLevel=error"] + [
    f"--add-opens=java.base/{package}=ALL-UNNAMED"
    for package in ("java.lang", "java.lang.invoke", "java.io", "java.net", "java.nio", "java.util", "sun.nio.ch",
                    "sun.util.calendar")]


def maven(*arguments: str) -> None:
    subprocess.run(["mvn", "-B", "-q", "-f", ROOT / "pom.xml", *arguments], check=True, stdout=sys.stderr)


def test_class_path(profile: str | None = None) -> str:
    """Compiles the tests, in a folder of its own for a profile, and gives all that they run on."""
    build = TARGET / (profile or "")
    maven(*([f"-P{profile}"] if profile else []), f"-Dbuild.folder={build}", "test-compile",
          "dependency:build-classpath", f"-Dmdep.outputFile={build}/test-class-path")
    return f"{build}/classes:{build}/test-classes:{(build / 'test-class-path').read_text()}"


def conda_package(spec: str, *options: str) -> Path:
    """Installs a conda-forge package under target/, once."""
    prefix = TARGET / "tools" / spec.split("=")[0]
    if not prefix.exists():
        if not shutil.which("micromamba"):
            sys.exit(f"micromamba is needed, to install {spec}")
        subprocess.run(["micromamba", "create", "-y", "-q", "-p", prefix, "-c", "conda-forge", *options, spec],
                       check=True, stdout=sys.stderr)
    return prefix


def spark_home() -> Path:
    if "SPARK_HOME" in os.environ:
        return Path(os.environ["SPARK_HOME"])
    return next(conda_package("pyspark=3.5.5", "--no-deps").glob("**/pyspark/jars")).parent


def generate(shape: str, rows: int, seed: int, file: Path) -> Path:
    source = ROOT / "src/benchmark/java/dev/secsort/benchmark/GenerateData.java"
    subprocess.run(["java", source, shape, str(rows), str(seed), file], check=True)
    return file

"""The engine on a SparkSession, classic or Spark Connect. Importing this does not import pyspark."""

from sqlapriori.engines.spark.dialect import SPARK
from sqlapriori.engines.spark.engine import SparkEngine
from sqlapriori.engines.spark.session import session_of, start_session

__all__ = ["SPARK", "SparkEngine", "session_of", "start_session"]

"""Combo trees and client machines as boxes and arrows."""
